"""What the tabs show, and the dialogs that share their forms."""
