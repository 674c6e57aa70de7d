import networkx as nx
import pytest
from network_files import TINY_BLOGS, links_of, mirror

from netsec_core import InputError, Network
from netsec_core.files.datasets import DATASETS, fetch_dataset, is_available, keep_copy, load_dataset


@pytest.mark.parametrize("name", ["karate", "miserables", "florentine"])
def test_bundled_networks_need_no_folder(name, tmp_path):
    folder = tmp_path / "absent"
    assert is_available(name, folder)
    assert fetch_dataset(name, folder) is None
    network = load_dataset(name, folder)
    assert network.title == DATASETS[name].title
    assert links_of(network) == links_of(Network.from_networkx(getattr(nx, DATASETS[name].generator)()))
    assert not folder.exists()


def test_the_blogs_are_fetched_once_and_again_if_damaged(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="netsec fetch polblogs"):
        load_dataset("polblogs", tmp_path)
    with mirror(monkeypatch) as server:
        path = fetch_dataset("polblogs", tmp_path)
        fetch_dataset("polblogs", tmp_path)
        assert server.asked == ["/polblogs.gml.zip"]
        assert load_dataset("polblogs", tmp_path).names == ["left.org", "right.org"]
        path.write_bytes(b"damaged")
        assert not is_available("polblogs", tmp_path)
        assert fetch_dataset("polblogs", tmp_path).read_bytes() == TINY_BLOGS


@pytest.mark.parametrize(
    ("answer", "cause"),
    [((200, b"<html>"), "wrong checksum"), ((404, b""), "error 404"), (None, "no connection")],
)
def test_a_failed_download_says_where_to_get_the_file_and_leaves_nothing(
    tmp_path, monkeypatch, answer, cause
):
    with mirror(monkeypatch) as server:
        server.answer = answer
        with pytest.raises(InputError, match=rf"{cause}.* https://\S+/polblogs\.gml\.zip .* drop that file"):
            fetch_dataset("polblogs", tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_only_a_true_copy_stands_in_for_the_download(networks, tmp_path):
    content = (networks / "polblogs.gml").read_bytes()
    assert keep_copy("polblogs", content + b"\n", tmp_path) is None
    assert not is_available("polblogs", tmp_path)
    path = keep_copy("polblogs", content, tmp_path)
    assert is_available("polblogs", tmp_path)
    assert fetch_dataset("polblogs", tmp_path) == path
    assert load_dataset("polblogs", tmp_path).edges == 16_715
