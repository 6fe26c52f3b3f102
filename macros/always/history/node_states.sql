{#
    The one query for a node's state, as of the history's `rows` that meet `condition`. The marts give it all rows, and
    the operations a period's. It has a row for each node, with `broken_since`, `is_flaky`,
    `recent_warnings`, and:

    `latest`    These columns of its latest evaluated result, or of its latest skip if it has none.
    `figures`   These aggregates, by name, over its _numbered_results.
#}
{% macro _node_states(rows, condition, latest=[], figures={}) -%}
    {%- set kinds = hindsight._history_columns() -%}
    select
        project_name,
        environment,
        unique_id,
        {% for column in latest -%}
        {% if kinds[column] == 'boolean' -%}
        count(case when recency = 1 and {{ column }} then 1 end) > 0 as {{ column }},
        {% else -%}
        max(case when recency = 1 then {{ column }} end) as {{ column }},
        {% endif -%}
        {% endfor -%}
        {% for name, aggregate in figures.items() -%}
        {{ aggregate }} as {{ name }},
        {% endfor -%}
        max(case when failures_since = recency and not coalesce(was_broken, false) then executed_at end)
            as broken_since,
        count(case when {{ hindsight._is_recent_change() }} then 1 end) >= {{ hindsight._flaky_rule().changes }}
            as is_flaky,
        count(case when status = 'warn' and recency <= {{ hindsight._flaky_rule().runs }} then 1 end) as recent_warnings

    from ({{ hindsight._numbered_results(rows, 'not is_partial_data and ' ~ condition) }}) as numbered_results
    group by project_name, environment, unique_id
{%- endmacro %}


{# Figures: a column of the node's last result that was evaluated and not broken, and a count of its results. #}
{% macro _at_last_pass(column) -%}
    max(case
        when recency = failures_since + 1 and {{ hindsight._is_evaluated() }} and not {{ hindsight._is_broken() }}
            then {{ column }}
    end)
{%- endmacro %}


{% macro _count_where(condition) -%}
    count(case when {{ condition }} then 1 end)
{%- endmacro %}


{# A test is flaky after `changes` between broken and not, within its latest `runs`. #}
{% macro _flaky_rule() %}
    {{ return({'changes': 3, 'runs': 10}) }}
{% endmacro %}


{% macro _is_recent_change() -%}
    ({{ hindsight._is_broken() }}) != was_broken and recency < {{ hindsight._flaky_rule().runs }}
{%- endmacro %}
