"""One conversation object, behind Python, the terminal and the page."""

from glossator.chat.conversation import Conversation
from glossator.chat.turn import Turn

__all__ = ["Conversation", "Turn"]
