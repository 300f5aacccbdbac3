"""The process that does the slow work, and the window's end of it. The process imports this, so there is no Qt here."""
