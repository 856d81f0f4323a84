"""What is said at a table."""

from flask import Blueprint

blueprint = Blueprint("Chat", __name__)
