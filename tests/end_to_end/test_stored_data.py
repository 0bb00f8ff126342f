"""Files of every released format version must keep working."""

import shutil
import time

import pytest
from conftest import ROOT

ATTACK = ["attack", "er:n=12,k=2", "--graphs", 2, "--points", 5, "--realizations", 1_000_000]
ENSEMBLES = ["er:n=12,k=1", "er:n=12,k=2", "er:n=14,k=1.5", "er:n=16,k=1", "ba:n=12,m=2"]
LEARNERS = ["linear", "forest:trees=2", "neural:layers=4,epochs=5"]
# Each ends in the option that extends it, which was 2.
JOBS = {
    "rank": ["rank", "er:n=12,k=2", "--realizations"],
    "repair": ["repair", "ba:n=30,m=2", "--fractions", 0.2, "--method=predict", "--realizations"],
    "train": ["train", *ENSEMBLES, *(f"--learner={name}" for name in LEARNERS), "--graphs", 2,
              "--realizations"],
    "optimize": ["optimize", "ba:n=12,m=2", "--undirected", "--generations", 2, "--runs"],
}


@pytest.fixture(autouse=True)
def version_1(tmp_path):
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-1", tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("name, verb", [("finished.h5", "extending"), ("stopped.h5", "resuming")])
def test_an_attack_opens_and_goes_on(holdfast, name, verb):
    assert len(holdfast.rows("show", name)) == 5
    assert verb in holdfast(*ATTACK, "--out", name).stderr
    holdfast(*ATTACK, "--out", "fresh.h5")
    assert holdfast.datasets(name) == holdfast.datasets("fresh.h5")


@pytest.mark.parametrize("kind", JOBS)
def test_each_other_kind_opens_and_extends(holdfast, tmp_path, kind):
    name = f"{kind}.h5"
    assert holdfast("show", name, "--csv").stdout == (tmp_path / f"{kind}.csv").read_text()
    holdfast("report", name)
    assert "already complete" in holdfast(*JOBS[kind], 2, "--out", name).stderr
    assert "extending" in holdfast(*JOBS[kind], 3, "--out", name).stderr


def test_a_model_predicts_as_it_did(holdfast):
    learners = [f"--learner={name}" for name in LEARNERS]
    rows = holdfast.rows("estimate", "er:n=14,k=1", "--model", "train.h5", "--points", 3, *learners)
    assert [float(row["estimate"]) for row in rows[1::3]] == pytest.approx(
        [0.657130, 0.660895, 0.617621], abs=1e-5)


def test_a_stopped_job_is_reported_as_unfinished(holdfast, tmp_path):
    holdfast("report", "stopped.h5")
    assert "unfinished: this is the work saved so far" in (tmp_path / "stopped.html").read_text()


def beat_elsewhere(folder, seconds_ago=0):
    card = folder / "stopped.h5.parts" / "owner"
    card.touch()
    with card.open("r+") as file:
        file.write("host elsewhere\npid 7\nslurm_job -\nslurm_restarts 0\n"
                   f"heartbeat {int(time.time()) - seconds_ago}\ndone 1\ntotal 2\n")


@pytest.mark.parametrize("silent_seconds", [0, 1000])
def test_a_silent_owner_on_another_host_is_replaced(holdfast, tmp_path, silent_seconds):
    beat_elsewhere(tmp_path, silent_seconds)
    assert "resuming" in holdfast(*ATTACK, "--out", "stopped.h5").stderr


def test_a_living_owner_on_another_host_is_left_alone(holdfast, tmp_path):
    beat_elsewhere(tmp_path)
    process = holdfast.start(*ATTACK, "--out", "stopped.h5")
    while process.poll() is None:
        beat_elsewhere(tmp_path)
        time.sleep(0.1)
    assert process.returncode == 2
    assert "process 7 on elsewhere" in process.stderr.read()
