"""A table's disputes as a decider: complaints, findings, rulings and the operator's looks."""
