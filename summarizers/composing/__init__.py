"""What is done with the scores of sentences, for both answer tasks: from scores to a safe answer."""
