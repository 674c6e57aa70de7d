"""Each page's `python` and `sh` examples run, in order, in one empty folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

PROJECT = Path(__file__).parents[1]

# These install or serve, and have checks of their own.
SETS_UP_OR_SERVES = re.compile(
    r"^(python3? (launch|app)\.py|git clone|pip install|netsec( serve| --(?!help|version)|$))", re.M
)


def examples(page):
    fences = (token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.type == "fence")
    return [
        (fence.info, fence.content, fence.map[0] + 1)
        for fence in fences
        if fence.info == "python" or (fence.info == "sh" and not SETS_UP_OR_SERVES.search(fence.content))
    ]


PAGES = [page for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))] if examples(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    # One script a page, so that its Python examples share their names. Tracebacks give the page's lines.
    script, bash = ["import subprocess"], shutil.which("bash")
    for language, code, line in examples(page):
        if language == "python":
            script.append(f"exec(compile({chr(10) * line + code!r}, {str(page)!r}, 'exec'))")
        elif bash and os.name != "nt":
            script.append(f"subprocess.run([{bash!r}, '-euo', 'pipefail', '-c', {code!r}], check=True)")
        else:
            pytest.skip("The page's shell examples need bash")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(script)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
