from glossator.indexes.records import Side


def words(trained, key, side=Side.LANGUAGE):
    return [induced.word for induced in trained.lexicon.translations(key, side)]


def test_words_are_translated_both_ways(verb_final):
    assert words(verb_final, "gu'e") == ["goat"]
    assert words(verb_final, "sees", Side.PIVOT) == ["senik"]


def test_the_count_and_probability_follow_the_evidence(verb_final, verb_final_sentences):
    [induced] = verb_final.lexicon.translations("senik", Side.LANGUAGE)
    assert induced.count == sum("senik" in text for text, _ in verb_final_sentences)
    assert 0.8 < induced.probability <= 1


def test_unknown_words_and_marks_have_no_translations(verb_final):
    assert words(verb_final, "zeb") == words(verb_final, ".") == words(verb_final, "") == []


def test_a_word_seen_once_is_offered_when_the_rest_of_its_sentence_is_explained(train, verb_final_sentences):
    trained = train([*verb_final_sentences, ("Kiro zeb morak.", "The woman follows the horse.")])
    assert words(trained, "zeb") == ["horse"]


def test_a_word_list_is_believed(train, verb_final_sentences):
    assert words(train([*verb_final_sentences, ("asu", "dog")]), "asu") == ["dog"]


def test_the_dictionary_is_not_passed_off_as_induced(train, verb_final_sentences):
    assert words(train(verb_final_sentences, {"zeb": "horse"}), "zeb") == []
