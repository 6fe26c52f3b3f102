{#
    A monitor learns from its table's rows, so a table that has lost them looks new. To tell the two apart, each run
    leaves a `memory` in observed_columns: whether it `has_learned`, and how many `groups` had rows in a stretch of
    the past that ends a fixed time before `as_of`. Only deleting rows can lower that count. No group's name is stored.
#}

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
