import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from training.__main__ import main
from training.data.download import SOURCES


def pack(archive, name, data):
    member = tarfile.TarInfo(name)
    member.size = len(data)
    archive.addfile(member, io.BytesIO(data))


@pytest.fixture
def upstream(tmp_path):
    """A local stand-in for GitHub: its address, and the archive of each source."""
    archives = {}
    for source in SOURCES:
        path = archives[source.folder] = (
            tmp_path / "site" / source.repository / f"archive/{source.commit}.tar.gz"
        )
        path.parent.mkdir(parents=True)
        with tarfile.open(path, "w:gz") as archive:
            for pattern in [*source.files, "README.md"]:
                member = "top/../../" + pattern.replace("*", "x").replace("[aA]", "A")
                pack(archive, member, source.opening + b"data")
            if source.opening:  # namesakes, as a repository with several programs has
                pack(archive, f"top/other/{next(iter(source.files))}", b"another layout\n" * 20)
                pack(archive, f"top/sample/{next(iter(source.files))}", source.opening)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}", archives
    server.shutdown()
    server.server_close()


def test_files_land_where_the_readers_look(upstream, tmp_path, capsys):
    data = tmp_path / "data"
    assert main(["data", "--host", upstream[0], "--data-dir", str(data)]) == 0
    assert (data / "mediqa2021/Task3/indiana_dev.json").read_bytes() == b"data"
    assert (data / "medquad/MedQuAD.tar.gz").is_file()
    assert (data / "negex/rsAnnotations-1-120-random.txt").read_bytes().endswith(b"negation_statusdata")
    assert not list(tmp_path.rglob("README.md"))
    assert "Fetch by hand MEDIQA-AnS" in capsys.readouterr().out


def test_a_broken_download_leaves_nothing_and_is_retried(upstream, tmp_path):
    host, archives = upstream
    command = ["data", "--host", host, "--data-dir", str(tmp_path / "data")]
    whole = archives["medquad"].read_bytes()
    archives["medquad"].write_bytes(whole[: len(whole) // 2])
    assert main(command) == 2
    assert {path.name for path in (tmp_path / "data").iterdir()} == archives.keys() - {"medquad"}
    archives["medquad"].write_bytes(whole)
    assert main(command) == 0
    assert (tmp_path / "data/medquad/MedQuAD.tar.gz").read_bytes() == whole
