import errno

import pytest

from netsec_core.files.safe_writing import whole_file, whole_folder


def fill_the_disk(file):
    file.write_bytes(b"half")
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_file_leaves_the_earlier_one(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"earlier")
    with pytest.raises(OSError, match=r"a\.csv"), whole_file(tmp_path / "a.csv") as draft:
        fill_the_disk(draft)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize("name", [".", "new"])
def test_a_failed_folder_leaves_nothing(tmp_path, name):
    with pytest.raises(OSError, match="No space") as caught, whole_folder(tmp_path / name) as draft:
        fill_the_disk(draft / "a.csv")
    assert caught.value.filename == str(tmp_path / name)
    assert not list(tmp_path.iterdir())
