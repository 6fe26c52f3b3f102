{# The reading of `worst`, in the light of the `last` verdict: with `memory`, and any `lost`, `advice` and `status`. #}
{% macro _verdict(monitor, calendar, worst, last) %}
    {% set past = hindsight._check_past(calendar, worst, last) if monitor.timestamp_column else {'memory': {}} %}
    {% set reading = dict(hindsight._reading(monitor, calendar, worst), memory=past.memory) %}
    {% if past.lost %}
        {% set names = monitor.groups | map(attribute='name') | join(' and ') %}
        {% set groups = ' for ' ~ hindsight._count_text(past.lost, 'group') ~ ' by ' ~ names %}
        {% set loss = 'past rows are gone' ~ ('' if past.is_all_lost else groups) ~ '; this warns until they are back,'
            ~ ' or until ' ~ hindsight._format_seconds(past.memory.lost_until, '%Y-%m-%d') %}
        {% set message = reading.message ~ '; ' ~ loss if reading.is_unusual else loss %}
        {{ return(dict(reading, message=message, is_unusual=true, lost=past.lost)) }}
    {% elif not hindsight._has_judged(monitor, worst) and hindsight._keeps_its_state(monitor, reading, last) %}
        {{ return(dict(reading, status='no-op')) }}
    {% endif %}
    {{ return(hindsight._with_advice(monitor, calendar, worst, last, reading)) }}
{% endmacro %}


{#
    In some tables the newest periods are always unusual, and become usual later. Unlike in an outage, the last usual
    period then moves on from one warning to the next. On a first run, no rows or more nulls could be either.
#}
{% macro _with_advice(monitor, calendar, worst, last, reading) %}
    {% set has_periods = reading.is_unusual and worst.last_usual_period is number %}
    {% set odd_periods = calendar.last - worst.last_usual_period | int if has_periods else 0 %}
    {% if odd_periods < 1 or odd_periods > calendar.needed // 2 %}
        {{ return(reading) }}
    {% endif %}

    {% set usual_until = calendar.starts[-1 - odd_periods] %}
    {% set has_moved_on = last and last.memory.get('usual_until', usual_until) < usual_until %}
    {% do reading.memory.update(usual_until=usual_until) %}
    {% if not has_moved_on and (last or (worst.observed_value != 0 and monitor.kind != 'null')) %}
        {{ return(reading) }}
    {% endif %}

    {% set delay = monitor.delay + odd_periods %}
    {% set lag = hindsight._count_text(delay, calendar.period) %}
    {% if monitor.kind == 'null' and monitor.test == 'anomalies' %}
        {% set names = ([monitor.column_name] + monitor.other_columns + monitor.except_columns) | join(', ') %}
        {% set advice = 'if values are always filled in later, set except_columns: [' ~ names ~ ']' %}
    {% elif monitor.kind == 'volume' and worst.observed_value > worst.expected_high %}
        {% set advice = 'if loads rewrite this time, give timestamp_column one that stays' %}
    {% else %}
        {% set what = 'values' if monitor.kind == 'null' else 'rows' %}
        {% set advice = 'if its ' ~ what ~ ' always come ' ~ lag ~ ' late, set delay: ' ~ delay %}
    {% endif %}
    {{ return(dict(reading, advice=advice)) }}
{% endmacro %}


{# Whether the run has shown anything. To pass, it needs a usual range, and rows to compare with that. #}
{% macro _has_judged(monitor, worst) %}
    {% if not worst or worst.unusual_count %}
        {{ return(worst is not none) }}
    {% elif worst.expected_low is none or worst.observed_value is none %}
        {{ return(false) }}
    {% elif monitor.timestamp_column %}
        {{ return(monitor.kind == 'freshness' or worst.judged_rows > 0) }}
    {% endif %}
    {{ return(monitor.kind != 'volume' or worst.observed_value != 0) }}
{% endmacro %}


{# For a run that has judged nothing: dbt says "pass", which must not end what was unusual. #}
{% macro _keeps_its_state(monitor, reading, last) %}
    {% if not last or last.status == 'pass' %}
        {{ return(false) }}
    {% endif %}
    {# A feed that cannot be learned has recovered when it gets a newer row. #}
    {% set ages = [reading.get('observed_value'), last.observed_value] if monitor.kind == 'freshness' else [none] %}
    {{ return(none in ages or last.memory.has_learned or ages[0] >= ages[1]) }}
{% endmacro %}


{# The monitor's last result that was no error or skip, with its `memory`, or none. #}
{% macro _last_verdict(monitor) %}
    {% set columns = 'status, observed_value, expected_low, observed_columns' %}
    {% set statuses = hindsight._text_literals(hindsight._verdict_statuses()) %}
    {% set last = hindsight._last_run(columns, 'status in (' ~ statuses ~ ')') %}
    {% if not last %}
        {{ return(none) }}
    {% endif %}

    {% set memory = fromjson(last.observed_columns or '{}') or {'has_learned': last.expected_low is not none} %}
    {% if memory.get('scope', monitor.scope) != monitor.scope %}
        {# That run looked at other rows. #}
        {% set memory = {'columns': memory.get('columns')} %}
    {% endif %}
    {{ return(dict(last, memory=memory)) }}
{% endmacro %}
