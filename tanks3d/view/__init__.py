"""Pictures and sound that mirror the rules' state. Nothing here changes it."""
