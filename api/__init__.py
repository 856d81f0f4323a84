"""The HTTP routes and their OpenAPI document."""
