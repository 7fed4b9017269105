"""Teaching: every form's lemma is chosen again, now that some lemmas are given."""

import numpy as np

from ...model.table import Given, Origin
from ...progress import logger
from ...sources.supervision import Supervision
from ...sources.vocabulary import Vocabulary
from ..clusters import Clusters, MadeUp, carried_families
from .answers import Answers, answers_in, overlisted
from .choices import Choices, describe_choices
from .decision import labels_for
from .proposals import propose
from .regrouping import regroup
from .teacher import Teacher, load_teacher

# Debian's dictionaries of lemmas and irregular forms have 0.1 to 0.35, and its Hebrew one 0.7.
MAX_OVERLISTED = 0.55


def usable_lessons(vocabulary: Vocabulary, clusters: Clusters, lessons: Supervision) -> Supervision:
    """Drop each list of headwords that lists all forms, since it would only mislead."""
    kept = []
    for headword_list in lessons.headword_lists:
        rows = map(vocabulary.rows.get, set(map(vocabulary.normalizer, headword_list.words)))
        listed = np.array([row for row in rows if row is not None], int)
        share = overlisted(clusters.lemmas[: len(vocabulary)], listed)
        if share <= MAX_OVERLISTED:
            kept.append(headword_list)
        else:
            logger.warning(
                f"The headwords of {headword_list.name} are left out, since they list inflected "
                f"forms too: {share:.0%} of the clusters that have one of them have several. Give "
                "a list of lemmas."
            )
    return lessons if len(kept) == len(lessons.headword_lists) else lessons.replace_headwords(kept)


def choices_for(vocabulary: Vocabulary, clusters: Clusters, lessons: Supervision) -> Choices:
    answers = answers_in(vocabulary, lessons, clusters.elisions)
    return describe_choices(vocabulary, clusters, answers, propose(answers, clusters))


def teach(
    vocabulary: Vocabulary,
    clusters: Clusters,
    lessons: Supervision,
    teacher: Teacher | None = None,
) -> tuple[Vocabulary, Clusters]:
    """The source's forms keep their rows. The user's other words follow, then made-up names."""
    logger.info("Learning from the given lemmas")
    teacher = teacher or load_teacher()
    choices, beliefs = teacher.choose(choices_for(vocabulary, clusters, lessons))
    heads = regroup(choices, beliefs, teacher.pairs)
    answers, words = choices.answers, choices.proposals.words
    size, rows = len(answers.lemmas), len(answers.rows)
    labels, beliefs = labels_for(choices, beliefs, heads, vocabulary.normalizer)
    labels = np.r_[labels, np.arange(size, rows)]

    names, models = np.unique(labels, return_index=True)
    names, models = names[names >= rows], models[names >= rows]
    made_up = [MadeUp(words[name], int(model)) for name, model in zip(names, models, strict=True)]
    labels = np.where(labels < rows, labels, rows + np.searchsorted(names, labels))
    lemmas = np.r_[labels, rows + np.arange(len(names))]
    confidences = np.r_[beliefs, np.ones(rows - size), beliefs[models]]
    given = np.zeros(len(lemmas), np.uint8)
    given[answers.examples] |= np.uint8(Given.EXAMPLE)
    given[answers.headwords] |= np.uint8(Given.HEADWORD)

    taught = Clusters(
        lemmas,
        carried_families(clusters.families[: len(vocabulary)], lemmas),
        lemmas,
        confidences,
        elisions=clusters.elisions,
        made_up=made_up,
        given=given,
    )
    return _with_given_words(vocabulary, answers, lessons), taught


def _with_given_words(vocabulary: Vocabulary, answers: Answers, lessons: Supervision) -> Vocabulary:
    forms, own = list(answers.rows), len(vocabulary)
    spellings = [*vocabulary.spellings, *forms[own:]]
    for row, known in vocabulary.known.items():
        spellings[row] = known.spelling
    for row, spelling in answers.spellings.items():
        spellings[row] = spelling
    origins = np.full(len(forms), Origin.OWN, np.uint8)
    origins[:own] = Origin.PUBLIC if vocabulary.origins is None else vocabulary.origins
    rare = set(map(vocabulary.normalizer.key, lessons.rare))
    for row in (answers.rows[form] for form in rare if form in answers.rows):
        origins[row] = origins[row] if row < own else Origin.RARE
    counts = np.r_[vocabulary.counts, np.ones(len(forms) - own)]
    return Vocabulary(
        vocabulary.lang,
        forms,
        spellings,
        counts,
        vocabulary.sources,
        origins=origins,
        exceptions=vocabulary.exceptions,
        orthography=vocabulary.orthography,
    )
