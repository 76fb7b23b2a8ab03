"""The computer's tank. `bot.BattleBot.command` is the place to start reading."""
