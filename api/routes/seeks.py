"""Finding a game with whoever else wants one."""

from flask import Blueprint

blueprint = Blueprint("Seeks", __name__)
