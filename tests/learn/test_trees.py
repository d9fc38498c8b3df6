"""The trees as arrays against LightGBM itself."""

import json

import lightgbm
import numpy as np
import pytest

from sabor.learn.trees import Trees, chances


@pytest.fixture(scope="module")
def sample():
    rows = np.random.default_rng(0).normal(size=(600, 3)).round(1)
    return dict(zip("abc", rows.T, strict=True)), rows, 1.0 * (rows[:, 0] * rows[:, 1] > rows[:, 2])


def test_the_arrays_give_what_lightgbm_gives(sample):
    table, rows, targets = sample
    trees = Trees.fit(table, targets, np.ones(len(rows)), num_iterations=20)
    settings = {"objective": "cross_entropy", "verbosity": -1, "num_threads": 1}
    rows = rows.astype(np.float32)
    theirs = lightgbm.train(settings, lightgbm.Dataset(rows, targets), 20)
    kept = Trees.from_stored(json.loads(json.dumps(trees.stored())))
    assert kept.log_odds(table) == pytest.approx(theirs.predict(rows, raw_score=True), abs=1e-3)


def test_a_rising_feature_never_lowers_the_odds(sample):
    table, rows, targets = sample
    trees = Trees.fit(table, targets, np.ones(len(rows)), rising={"a": 1}, num_iterations=20)
    assert (trees.log_odds(table | {"a": table["a"] + 0.5}) >= trees.log_odds(table)).all()


@pytest.mark.parametrize("column", [[0, -1], [0, -1, -1, 0], [5, -1, -1]])
def test_broken_trees_are_refused(column):
    with pytest.raises(ValueError, match="whole"):
        Trees.from_stored({"features": ["a"], "column": column, "value": [0.0] * len(column)})


def test_trees_do_not_learn_a_groups_own_level():
    random = np.random.default_rng(0)
    group, cause = np.repeat([0, 1], 2000), random.normal(size=4000)
    targets = 1.0 * (cause + 2 * group - 1 > random.logistic(size=4000))
    table = {"cause": cause, "quirk": group + random.normal(0, 0.3, 4000)}
    probe = {"cause": np.array([0, 0, -1, 1]), "quirk": np.array([0, 1, 0.5, 0.5])}

    def effects(**groups):
        settings = {"num_iterations": 150, "learning_rate": 0.1, "num_leaves": 3}
        found = Trees.fit(table, targets, np.ones(4000), **settings, **groups).log_odds(probe)
        return found[1] - found[0], found[3] - found[2]

    (plain, _), (quirk, cause) = effects(), effects(groups=group)
    assert quirk < 0.6 * plain
    assert cause == pytest.approx(2, abs=0.5)


def test_rival_answers_share_one_chance_with_none_of_them():
    random = np.random.default_rng(0)
    questions, merit = np.repeat(np.arange(3000), 3), random.normal(size=9000)
    drawn = np.column_stack([(2 * merit).reshape(-1, 3), np.zeros(3000)])
    chosen = (drawn + random.gumbel(size=drawn.shape)).argmax(1)
    targets = 1.0 * (chosen[:, None] == np.arange(3)).ravel()
    settings = {"num_iterations": 150, "learning_rate": 0.1, "num_leaves": 3}
    trees = Trees.fit({"merit": merit}, targets, np.ones(9000), questions=questions, **settings)

    scores = trees.log_odds({"merit": np.array([0.0, 0, 0, 1, -1])})
    found = chances(scores, np.array([0, 1, 1, 2, 2]))
    assert found == pytest.approx([1 / 2, 1 / 3, 1 / 3, 0.867, 0.016], abs=0.1)


def test_a_long_table_is_scored_as_its_rows_are(sample):
    table, rows, targets = sample
    trees = Trees.fit(table, targets, np.ones(len(rows)), num_iterations=5)
    long = {name: np.tile(column, 20) for name, column in table.items()}
    assert trees.log_odds(long).tolist() == 20 * trees.log_odds(table).tolist()
