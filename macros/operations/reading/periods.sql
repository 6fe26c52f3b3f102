{# More conditions that let a warehouse skip days. See history/periods.sql. #}

{% macro _recorded_since(time) -%}
    {%- set earliest = hindsight._hours_before(time, hindsight._longest_run_days() * 24) -%}
    recorded_at >= {{ hindsight._time_literal(time) }} and executed_at >= {{ hindsight._time_literal(earliest) }}
{%- endmacro %}


{# `days` are dates, or their text. Ranges, because an index does not serve a cast. #}
{% macro _executed_on(days) %}
    {% set ranges = [] %}
    {% for day in days | map('string') | unique | sort %}
        {% set midnight = day[:10] ~ ' 00:00:00' %}
        {% do ranges.append(
            '(executed_at >= ' ~ hindsight._time_literal(midnight)
            ~ ' and executed_at < ' ~ hindsight._time_literal(hindsight._hours_before(midnight, -24)) ~ ')'
        ) %}
    {% endfor %}
    {{ return('(' ~ (ranges | join(' or ') or 'false') ~ ')') }}
{% endmacro %}
