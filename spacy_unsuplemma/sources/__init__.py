"""From records to a Vocabulary and Supervision."""
