{# Times are UTC, and pass between macros as text such as "2026-01-31 09:00:00.000000". #}

{# The time on dbt's machine. dbt 2.0 would give nanoseconds, which BigQuery refuses. #}
{% macro _clock() %}
    {{ return(modules.datetime.datetime.now(modules.pytz.utc).strftime('%Y-%m-%d %H:%M:%S.%f')[:26]) }}
{% endmacro %}


{# A time that a query returned, without the zone that some warehouses add. #}
{% macro _time_text(time) %}
    {% if time is none %}
        {{ return(none) }}
    {% endif %}
    {{ return(modules.re.sub('(Z|\\+00:00| UTC)$', '', time | string) | replace('T', ' ')) }}
{% endmacro %}


{# "2026-01-31 09:00 UTC", for people. #}
{% macro _minute_text(time) %}
    {{ return(hindsight._time_text(time)[:16] ~ ' UTC') }}
{% endmacro %}


{# "3 days 4 hours", "25 minutes" #}
{% macro _duration_text(seconds) %}
    {% set minutes = (seconds | int) // 60 %}
    {% set counts = [(minutes // 1440, 'day'), (minutes // 60 % 24, 'hour'), (minutes % 60, 'minute')] %}
    {% set parts = [] %}
    {% for count, unit in (counts[:2] if minutes >= 1440 else counts[1:]) if count > 0 %}
        {% do parts.append(hindsight._count_text(count, unit)) %}
    {% endfor %}
    {{ return(parts | join(' ') or 'under a minute') }}
{% endmacro %}


{% macro _hours_before(time, hours) %}
    {% set text = hindsight._time_text(time) %}
    {% set moment = modules.datetime.datetime.strptime(text[:19], '%Y-%m-%d %H:%M:%S') %}
    {% set earlier = moment - modules.datetime.timedelta(minutes=(hours * 60) | round | int) %}
    {{ return(earlier.strftime('%Y-%m-%d %H:%M:%S') ~ text[19:]) }}
{% endmacro %}


{# An argument that is an ISO 8601 date or time, or none. #}
{% macro _read_time(name, value) %}
    {% set text = hindsight._read_text(name, value) %}
    {% set time = hindsight._utc_time(text) if text else none %}
    {% if text and not time %}
        {% set examples = '2026-01-31 or 2026-01-31T09:00:00Z' %}
        {% do hindsight._fail(name ~ ' takes a time such as ' ~ examples ~ ', but got "' ~ text ~ '".') %}
    {% endif %}
    {{ return(time) }}
{% endmacro %}


{# An ISO 8601 date or time in UTC, or none if it is neither. Without a zone it is UTC already. #}
{% macro _utc_time(text) %}
    {% set date = '(\\d{4}-\\d\\d-\\d\\d)' %}
    {% set clock = '(?:[T ]((?:[01]\\d|2[0-3]):[0-5]\\d)(:[0-5]\\d(?:\\.\\d+)?)?)?' %}
    {% set zone = '\\s*(?:Z|UTC|([+-]\\d\\d):?(\\d\\d)?)?' %}
    {% set matches = modules.re.findall('(?i)^' ~ date ~ clock ~ zone ~ '$', text) %}
    {% set parts = dict(zip(['date', 'minute', 'second', 'zone_hours', 'zone_minutes'], matches[0])) if matches %}
    {% if not parts or not hindsight._is_real_date(parts.date) %}
        {{ return(none) }}
    {% endif %}

    {% set local_time = parts.date ~ ' ' ~ (parts.minute or '00:00') ~ (parts.second or ':00')[:10] %}
    {% set zone_hours = parts.zone_hours or '+00' %}
    {% set offset = zone_hours[1:] | int + (parts.zone_minutes or 0) | int / 60 %}
    {{ return(hindsight._hours_before(local_time, -offset if zone_hours[0] == '-' else offset)) }}
{% endmacro %}


{# Checked by hand, because strptime's error cannot be caught. #}
{% macro _is_real_date(date) %}
    {% set year = date[:4] | int %}
    {% set month = date[5:7] | int %}
    {% set month_lengths = [31, 29 if year % 4 == 0 else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31] %}
    {{ return(year >= 1970 and month in range(1, 13) and date[8:] | int - 1 in range(month_lengths[month - 1])) }}
{% endmacro %}


{# Seconds since 1970. `time` is a date or a time, as text. #}
{% macro _seconds_of(time) %}
    {% set moment = modules.datetime.datetime.strptime((time ~ ' 00:00:00')[:19], '%Y-%m-%d %H:%M:%S') %}
    {% set span = moment - modules.datetime.datetime(1970, 1, 1) %}
    {{ return(span.days * 86400 + span.seconds) }}
{% endmacro %}


{% macro _format_seconds(seconds, format) %}
    {% set span = modules.datetime.timedelta(days=seconds // 86400, seconds=seconds % 86400) %}
    {{ return((modules.datetime.datetime(1970, 1, 1) + span).strftime(format)) }}
{% endmacro %}
