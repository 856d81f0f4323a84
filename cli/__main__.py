from cli.main import tapete

tapete(prog_name="tapete")
