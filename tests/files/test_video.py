import pytest
from PIL import Image, ImageColor, ImageSequence

from netsec_core.files.video import write_gif, write_mp4

INKS = ["#3B8BD0", "#E69F00", "#009E73"]


def frames(size=(33, 21)):
    return (Image.new("RGB", size, ink) for ink in INKS)


def test_a_gif_keeps_its_colours_and_its_rate(tmp_path):
    write_gif(tmp_path / "a.gif", frames(), 3, INKS)
    with Image.open(tmp_path / "a.gif") as gif:
        shown = [
            (frame.convert("RGB").getpixel((5, 5)), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]
        assert gif.info["loop"] == 0
    assert [colour for colour, _ in shown] == [ImageColor.getrgb(ink) for ink in INKS]
    assert sum(duration for _, duration in shown) == 1000


def test_an_mp4_of_odd_size_holds_every_frame(tmp_path):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    write_mp4(tmp_path / "a.mp4", frames(), 3)
    about, *pixels = ffmpeg.read_frames(str(tmp_path / "a.mp4"))
    assert (about["size"], about["fps"], about["codec"]) == ((34, 22), 3, "h264")
    for frame, ink in zip(pixels, INKS, strict=True):
        assert tuple(frame[:3]) == pytest.approx(ImageColor.getrgb(ink), abs=6)


def test_a_failure_of_ffmpeg_is_reported(tmp_path):
    pytest.importorskip("imageio_ffmpeg")
    with pytest.raises(OSError, match="No such file"):
        write_mp4(tmp_path / "missing" / "a.mp4", frames((800, 600)), 3)
