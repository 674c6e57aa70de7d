"""Writing GIF and MP4, one frame at a time, so that memory does not grow with their length."""

import errno
import importlib.util
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from ..errors import InputError

__all__ = ["can_write_mp4", "require_mp4", "write_gif", "write_mp4"]


def can_write_mp4() -> bool:
    return importlib.util.find_spec("imageio_ffmpeg") is not None


def require_mp4() -> None:
    if not can_write_mp4():
        raise InputError("MP4 needs one more package: pip install imageio-ffmpeg. A GIF needs nothing.")


def write_gif(path: Path, frames: Iterable[Image.Image], rate: int, inks: Sequence[str]) -> None:
    """`inks` are the colours that the frames lay on white. One palette serves all, so nothing flickers."""
    palette = _tints(inks)
    with path.open("wb") as stream:
        for number, frame in enumerate(frames):
            indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
            if number == 0:
                stream.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
            # A GIF counts in hundredths of a second; rounding the clock keeps the mean rate true.
            duration = 10 * (100 * (number + 1) // rate - 100 * number // rate)
            stream.writelines(GifImagePlugin.getdata(indexed, duration=duration))
        stream.write(b";")


def _tints(inks: Sequence[str]) -> Image.Image:
    """A palette of white and of each ink at even strengths."""
    colours = np.array([ImageColor.getrgb(ink) for ink in inks])
    strengths = np.linspace(1, 0, 255 // len(inks), endpoint=False)[:, None, None]
    tints = np.rint(255 + strengths * (colours - 255)).astype(np.uint8)
    tints = tints[tints.min(axis=2) < 244]  # Pillow's coarse look-up would take a paler one for white
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"\xff\xff\xff" + tints.tobytes())
    return palette


def write_mp4(path: Path, frames: Iterable[Image.Image], rate: int) -> None:
    """H.264 in the pixel format that slides and browsers play.

    imageio-ffmpeg only supplies the program: its own writer does not report a failure at the end.
    """
    require_mp4()
    import imageio_ffmpeg

    frames = iter(frames)
    first = next(frames)
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        *f"-y -v error -f rawvideo -pix_fmt rgb24 -s {first.width}x{first.height} -r {rate} -i -".split(),
        *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white"),  # H.264 takes even sizes only
        *("-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p"),
        *("-movflags", "+faststart", "-f", "mp4", f"file:{path}"),
    ]
    encoder = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    assert encoder.stdin is not None
    try:
        with suppress(BrokenPipeError):  # its complaint says why
            for frame in chain([first], frames):
                encoder.stdin.write(frame.tobytes())
    except BaseException:
        encoder.kill()
        raise
    finally:
        complaint = encoder.communicate()[1].decode("utf-8", "replace").strip()
    if encoder.returncode or complaint:
        raise OSError(errno.EIO, f"ffmpeg failed: {complaint.rpartition(': ')[2] or encoder.returncode}")
