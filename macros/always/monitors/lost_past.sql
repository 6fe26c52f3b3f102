{#
    A monitor learns from its table's rows, so a table that has lost them looks new. To tell the two apart, each run
    leaves a `memory` in observed_columns: whether it `has_learned`, and how many `groups` had rows in a stretch of
    the past that ends a fixed time before `as_of`. Only deleting rows can lower that count. No group's name is stored.
#}

{# The monitor's last result that was no error or skip, with its `memory`, or none. #}
{% macro _last_verdict() %}
    {% set columns = 'status, observed_value, expected_low, observed_columns' %}
    {% set statuses = hindsight._text_literals(hindsight._verdict_statuses()) %}
    {% set last = hindsight._last_run(columns, 'status in (' ~ statuses ~ ')') %}
    {% if not last %}
        {{ return(none) }}
    {% endif %}
    {% set memory = fromjson(last.observed_columns) if last.observed_columns else {} %}
    {{ return(dict(last, memory=memory or {'has_learned': last.expected_low is not none})) }}
{% endmacro %}


{# The stretches in which groups are counted: `now`'s, and `then`, the last run's, if the scan still covers it. #}
{% macro _group_stretches(calendar, last) %}
    {% set length = calendar.needed * calendar.seconds %}
    {% set stretches = {} %}
    {% for name, time in [('now', calendar.now), ('then', last.memory.get('as_of') if last else none)] %}
        {% if time and time - 2 * length >= calendar.starts[0] %}
            {% do stretches.update({name: [time - 2 * length, time - length]}) %}
        {% endif %}
    {% endfor %}
    {{ return(stretches) }}
{% endmacro %}


{# What the macros below read of all judged rows, as columns for _worst_period. #}
{% macro _evidence_columns(calendar) %}
    {% set columns = [
        'max(past_periods) over () as most_past',
        'max(filled_periods) over () as most_filled',
        'sum(row_count) over () as judged_rows',
    ] %}
    {% for name in calendar.stretches %}
        {% set of_group = 'case when period_number = ' ~ calendar.last ~ ' then has_rows_' ~ name ~ ' else 0 end' %}
        {% do columns.append('sum(' ~ of_group ~ ') over () as groups_' ~ name) %}
    {% endfor %}
    {{ return(columns) }}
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


{# How many groups have `lost` their past, which warns for 14 days, and the `memory` for the next run. #}
{% macro _check_past(calendar, worst, last) %}
    {% set before = last.memory if last else {} %}
    {% if not worst and calendar.last in calendar.ignored %}
        {{ return({'memory': before}) }}
    {% endif %}

    {% set can_judge = worst is not none and worst.most_past >= calendar.needed %}
    {% set is_all_lost = before.get('has_learned') and not can_judge %}
    {% set fewer_groups = before.groups - worst.groups_then | int if worst and 'then' in calendar.stretches else 0 %}
    {% set lost = (before.get('groups') or 1) if is_all_lost else fewer_groups %}
    {% set until = before.get('lost_until') or calendar.now + 14 * 86400 %}
    {% if lost > 0 and calendar.now < until %}
        {{ return({'lost': lost, 'is_all_lost': is_all_lost, 'memory': dict(before, lost_until=until)}) }}
    {% endif %}

    {# A table that each load replaces has one period with rows, and so no past to lose. #}
    {% set memory = {'has_learned': can_judge and worst.most_filled > 1} %}
    {% if worst and 'now' in calendar.stretches %}
        {% do memory.update(groups=worst.groups_now | int, as_of=calendar.now) %}
    {% endif %}
    {{ return({'memory': memory}) }}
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
