"""java.util.regex."""

from mrport.java.regex.patterns import Matcher, MatchResult, Pattern

__all__ = ["MatchResult", "Matcher", "Pattern"]
