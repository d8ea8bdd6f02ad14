import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def data():
    """The folder of real language data, which is not part of the repository."""
    folder = Path(os.environ.get("GLOSSATOR_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the real language data: set GLOSSATOR_DATA (see docs/benchmarks.md)")
    return folder.resolve()


@pytest.fixture(scope="session")
def built_example(tmp_path_factory):
    """The bundled Swahili pack, built once. Tests that write to a pack take `example` instead."""
    from glossator.indexes.pack import Pack

    folder = tmp_path_factory.mktemp("built") / "swahili"
    shutil.copytree(ROOT / "examples" / "swahili", folder, ignore=shutil.ignore_patterns("saved"))
    Pack.open(folder)
    return folder


@pytest.fixture
def example(built_example, tmp_path):
    """A private copy of the built Swahili pack."""
    return Path(shutil.copytree(built_example, tmp_path / "swahili"))
