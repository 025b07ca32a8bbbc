"""From clinical columns to endpoints: which columns, which value is the event, and in what unit."""
