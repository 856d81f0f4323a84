"""The files that commands read and write: records, receipts, seats and exports."""
