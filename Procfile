web: tapete api
worker: tapete worker
