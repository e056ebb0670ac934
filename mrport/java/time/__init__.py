"""Dates and times: the classes of java.util and java.sql, and of java.time."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    zones="TimeZone",
    date="Date SqlDate Timestamp",
    calendars="Calendar",
    units="TimeUnit",
    errors="DateTimeException DateTimeParseException UnsupportedTemporalTypeException ZoneRulesException",
    fields="ChronoUnit ChronoField TextStyle DayOfWeek Month",
    amounts="Duration Period",
    offsets="ZoneId ZoneOffset",
    local="Temporal LocalDate LocalTime LocalDateTime",
    instants="Instant ZonedDateTime",
    formats="DateTimeFormatter",
)
