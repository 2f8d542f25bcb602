import gc

import pytest

from data_folder import DATA, VARIABLE

# By default the collector keeps walking the many libraries that the tests load, for a tenth of the run.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets. The test is skipped where there is none."""
    if not DATA.is_dir():
        pytest.skip(f"the public data sets are absent: name their folder with {VARIABLE} (see CONTRIBUTING.md)")
    return DATA
