"""The API's description, as an OpenAPI document and as a page."""
