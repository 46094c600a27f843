"""Which tier holds whose words, phones or utterances, in any file that has tiers."""
