"""Who is calling, and the one policy on what each caller may see and do."""
