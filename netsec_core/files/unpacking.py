import io
import zipfile


def unpack(content: bytes, name: str) -> tuple[bytes, str]:
    if not content.startswith(b"PK"):
        return content, name
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        member = archive.namelist()[0]
        return archive.read(member), member
