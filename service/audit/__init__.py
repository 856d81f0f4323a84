"""The audit of a record. It trusts nothing in the record, and needs no server."""
