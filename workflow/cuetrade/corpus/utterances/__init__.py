"""From a layout's turns to utterances, with regular times and phones in IPA."""
