"""Fetches the public data from its upstreams, each at a fixed commit."""

import shutil
import tarfile
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from summarizers.errors import MedBriefError

GITHUB = "https://github.com"


@dataclass(frozen=True)
class DataSource:
    """`files` maps each wanted path in the repository, as a pattern, to its place in `folder`.

    With no `files`, the archive itself is kept. A wanted file starts with `opening`.
    """

    folder: str
    repository: str
    commit: str
    files: Mapping[str, str]
    opening: bytes = b""


SOURCES = (
    DataSource(
        "mediqa2021",
        "abachaa/MEDIQA2021",
        "8d7fe20706dd6af0d089a0252a201c3da78ded8f",
        {
            "MEDIQA2021-Task1-*.xlsx": "Task1",
            "MEDIQA2021_Task2_V[aA]lidationSet_*": "Task2/Validation",
            "MEDIQA2021_Task2_*TestSet_*": "Task2/Test",
            "indiana_dev.json": "Task3",
        },
    ),
    DataSource("meqsum", "abachaa/MeQSum", "51e36cf65c12602333b6fdc3ae8ecf10430529f7", {"MeQSum_*.xlsx": ""}),
    DataSource(
        "meqsum-focus",
        "shwetanlp/CHQ-Summ",
        "0cf7baa82e5b744c28f023b1e0b204dd5edda1fd",
        {"dataset/meqsum/train.json": ""},
    ),
    DataSource("medquad", "abachaa/MedQuAD", "577bd37b96c02d1833b2c9eed2de9f96964e96cb", {}),
    DataSource(
        "pubmedqa",
        "pubmedqa/pubmedqa",
        "1cbae8e92f72f20c8d3747cbb3bf5bc53554d997",
        {"ori_pqal.json": "", "test_ground_truth.json": ""},
    ),
    DataSource(
        "negex",
        "chapmanbe/negex",
        "d136b972b5d214959807ad5de1881a3225541fe7",
        {"rsAnnotations-1-120-random.txt": ""},
        b"line number\tCondition\tsentence\tnegation_status",
    ),
)
BY_HAND = {
    "openi/NLMCXR_reports.tgz": "the chest X-ray reports in XML, from https://openi.nlm.nih.gov",
    "mediqa-ans/section2answer_*_summ.json": "MEDIQA-AnS, from https://doi.org/10.17605/OSF.IO/FYG46",
}


def download(data_dir: Path, host: str = GITHUB) -> None:
    """Fetches each folder that is missing. One that fails doesn't stop the rest."""
    data_dir.mkdir(parents=True, exist_ok=True)
    failed = []
    for source in SOURCES:
        if (data_dir / source.folder).exists():
            print(f"{source.folder}: already here")
            continue
        url = f"{host.rstrip('/')}/{source.repository}/archive/{source.commit}.tar.gz"
        try:
            _fetch(source, url, data_dir)
            print(f"{source.folder}: downloaded")
        except (OSError, EOFError, HTTPException, tarfile.TarError) as error:
            print(f"{source.folder}: {url} failed: {error}")
            failed.append(source.folder)
    for pattern, origin in BY_HAND.items():
        if not any(data_dir.glob(pattern)):
            print(f"Fetch by hand {origin}, and save as {data_dir / pattern}")
    if failed:
        raise MedBriefError(f"Not downloaded: {', '.join(failed)}. Run the command again to retry.")


def _fetch(source: DataSource, url: str, data_dir: Path) -> None:
    """The folder appears only when it is whole, so a broken download is never taken for a finished one."""
    with tempfile.TemporaryDirectory(dir=data_dir) as scratch:
        staged = Path(scratch, source.folder)
        staged.mkdir()
        packed = (Path(scratch) if source.files else staged) / f"{source.repository.split('/')[1]}.tar.gz"
        with urlopen(url, timeout=60) as response, packed.open("wb") as file:
            shutil.copyfileobj(response, file)
        with tarfile.open(packed) as archive:
            members = [member for member in archive if member.isfile()]
            for pattern, place in source.files.items():
                # Of the files that share a name and the opening, the fullest is kept.
                wanted = {
                    PurePosixPath(member.name).name: member
                    for member in sorted(members, key=lambda member: member.size)
                    if PurePosixPath(member.name).match(pattern)
                    and _opens_with(archive, member, source.opening)
                }
                if not wanted:
                    raise FileNotFoundError(f"the archive has no {pattern}")
                for name, member in wanted.items():
                    archive.extract(member.replace(name=name), staged / place, filter="data")
        staged.rename(data_dir / source.folder)


def _opens_with(archive: tarfile.TarFile, member: tarfile.TarInfo, opening: bytes) -> bool:
    file = archive.extractfile(member)
    return file is not None and file.read(len(opening)) == opening
