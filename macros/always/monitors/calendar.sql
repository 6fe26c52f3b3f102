{#
    Periods, worked out here so that the SQL needs no date functions. A time is a number of seconds since 1970 on the
    clock of the monitor's time zone. Periods are numbered from 0, the oldest that is learned from.
#}

{#
    A monitor learns from `past` periods, and judges once it has `needed` of them, with wider limits until it has
    `enough`. Their pattern repeats after `season` periods, and growth is measured over blocks of `block` periods.
    98 days hold three runs of a monthly job.
#}
{% macro _period_rule(period) %}
    {{ return({
        'hour': {'seconds': 3600, 'past': 840, 'enough': 840, 'needed': 168, 'season': 168, 'block': 24},
        'day': {'seconds': 86400, 'past': 98, 'enough': 56, 'needed': 14, 'season': 7, 'block': 7},
        'week': {'seconds': 604800, 'past': 26, 'enough': 26, 'needed': 6, 'season': 1, 'block': 1},
        'month': {'seconds': 2592000, 'past': 18, 'enough': 18, 'needed': 6, 'season': 1, 'block': 1},
    }[period]) }}
{% endmacro %}


{#
    The period's rule, with `now`, the `last` period's number, the `starts` of all periods and the end of the last,
    the zone's `offsets`, the numbers of the `ignored` periods and SQL for whether one `is_ignored`, and the number of
    the `first_usual` one, from which a new level holds.
#}
{% macro _monitor_calendar(monitor) %}
    {% set period = 'day' if monitor.kind == 'freshness' and monitor.period == 'hour' else monitor.period %}
    {% set rule = hindsight._period_rule(period) %}
    {% set utc_now = hindsight._seconds_of(hindsight._clock()) %}
    {% set now = utc_now + hindsight._zone_offset(monitor.time_zone, utc_now) %}
    {% set count = rule.past + monitor.recent_periods %}

    {# The periods of freshness are moments: now, and the same time in earlier periods. #}
    {% if monitor.kind == 'freshness' and period == 'month' %}
        {% set starts = hindsight._same_time_in_earlier_months(now, rule.past) + [now, now + rule.seconds] %}
    {% elif monitor.kind == 'freshness' %}
        {% set starts = range(now - rule.past * rule.seconds, now + rule.seconds + 1, rule.seconds) | list %}
    {% elif period == 'month' %}
        {% set starts = hindsight._month_starts(now, count + monitor.delay)[:count + 1] %}
    {% else %}
        {% set first_monday = 4 * 86400 %}
        {% set end = now - (now - first_monday) % rule.seconds - monitor.delay * rule.seconds %}
        {% set starts = range(end - count * rule.seconds, end + 1, rule.seconds) | list %}
    {% endif %}

    {% set offsets = hindsight._zone_offsets(monitor.time_zone, starts[0] - 2 * rule.seconds - 86400, utc_now) %}
    {% set calendar = dict(rule, period=period, now=now, last=count - 1, starts=starts, offsets=offsets) %}
    {% set older = starts | select('lt', monitor.usual_from) | list if monitor.usual_from else [] %}
    {% set ignored = hindsight._ignored_periods(monitor, calendar) %}
    {{ return(dict(
        calendar,
        ignored=ignored,
        is_ignored='period_number in (' ~ ignored | join(', ') ~ ')' if ignored else 'false',
        no_rows_text='no rows in the last ' ~ hindsight._count_text(rule.past, period),
        first_usual=older | length if older | length < count else 0
    )) }}
{% endmacro %}


{% macro _month_starts(now, count) %}
    {% set this_month = hindsight._format_seconds(now, '%Y') | int * 12 + hindsight._format_seconds(now, '%m') | int %}
    {% set starts = [] %}
    {% for month in range(this_month - 1 - count, this_month) %}
        {% do starts.append(hindsight._seconds_of(month // 12 ~ '-' ~ ('0' ~ (month % 12 + 1))[-2:] ~ '-01')) %}
    {% endfor %}
    {{ return(starts) }}
{% endmacro %}


{# A month that is too short gives its last day. #}
{% macro _same_time_in_earlier_months(now, count) %}
    {% set starts = hindsight._month_starts(now, count) %}
    {% set moments = [] %}
    {% for start in starts[:-1] %}
        {% set on_same_day = start + now - starts[-1] %}
        {% set on_last_day = starts[loop.index] - 86400 + now % 86400 %}
        {% do moments.append([on_same_day, on_last_day] | min) %}
    {% endfor %}
    {{ return(moments) }}
{% endmacro %}


{% macro _ignored_periods(monitor, calendar) %}
    {% set spans = [] %}
    {% for date in monitor.ignore_dates %}
        {% do spans.append([hindsight._seconds_of(date), hindsight._seconds_of(date) + 86400]) %}
    {% endfor %}
    {# A change of the clocks empties an hour, or fills it twice. #}
    {% for change in calendar.offsets[1:] if calendar.period == 'hour' %}
        {% set offsets = [change.offset, calendar.offsets[loop.index0].offset] | sort %}
        {% do spans.append([change.since + offsets[0], change.since + offsets[1]]) %}
    {% endfor %}

    {% set numbers = [] %}
    {% for span in spans if span[1] > calendar.starts[0] %}
        {% for start in calendar.starts[:-1] %}
            {% set end = start + 1 if monitor.kind == 'freshness' else calendar.starts[loop.index] %}
            {% if start < span[1] and end > span[0] %}
                {% do numbers.append(loop.index0) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(numbers | unique | list) }}
{% endmacro %}
