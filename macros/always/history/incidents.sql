{#
    An incident is a node's broken runs in a row. These are SQL for a query over counted runs that has an `is_broken`
    column: first _run_position, then any of the macros below it.
#}

{# The order of one node's runs. The id settles runs that share both timestamps. #}
{% macro _run_order(direction='asc') -%}
    executed_at {{ direction }}, recorded_at {{ direction }}, invocation_id {{ direction }}
{%- endmacro %}


{# The columns run_number, run_count and was_broken, within the runs that share `node_columns`. #}
{% macro _run_position(node_columns) -%}
    {%- set in_order = 'partition by ' ~ node_columns ~ ' order by ' ~ hindsight._run_order() -%}
    row_number() over ({{ in_order }}) as run_number,
    count(*) over ({{ in_order }} rows between unbounded preceding and unbounded following) as run_count,
    coalesce(lag(is_broken) over ({{ in_order }}), false) as was_broken
{%- endmacro %}


{# Whether the run opens or resolves an incident. #}
{% macro _changes_state() -%}
    is_broken != was_broken
{%- endmacro %}


{#
    How a run that is not broken ends an incident: passed, below_threshold or downgraded. `before` has SQL for the
    `_resolution_facts` of the broken run. dbt reports no failures for a pass, whatever limit it is under.
#}
{% macro _resolution(before) -%}
    {%- set has_new_limits = '(warn_if != ' ~ before.warn_if ~ ' or error_if != ' ~ before.error_if ~ ')' -%}
    case
        when age_seconds < {{ before.age_seconds }} and status = 'warn' then 'below_threshold'
        when age_seconds < {{ before.age_seconds }} then 'passed'
        when status != 'warn' and {{ has_new_limits }} and warn_if != '!= 0' then 'downgraded'
        when status != 'warn' then 'passed'
        when error_if != {{ before.error_if }} or (severity = 'warn' and {{ before.status }} = 'fail') then 'downgraded'
        else 'below_threshold'
    end
{%- endmacro %}


{% macro _resolution_facts() %}
    {{ return(['status', 'warn_if', 'error_if', 'age_seconds']) }}
{% endmacro %}


{# The same, against the run before among those that share `node_columns`. #}
{% macro _resolution_of_run(node_columns, order=none) -%}
    {%- set window = 'partition by ' ~ node_columns ~ ' order by ' ~ (order or hindsight._run_order()) -%}
    {%- set before = {} -%}
    {%- for column in hindsight._resolution_facts() -%}
        {%- do before.update({column: 'lag(' ~ column ~ ') over (' ~ window ~ ')'}) -%}
    {%- endfor -%}
    {{ hindsight._resolution(before) }}
{%- endmacro %}


{# The owner at the latest of the runs that share `node_columns`. An open incident is theirs. #}
{% macro _present_owner(node_columns) -%}
    last_value(owner) over (
        partition by {{ node_columns }} order by {{ hindsight._run_order() }}
        rows between unbounded preceding and unbounded following
    )
{%- endmacro %}


{# For a query with the columns of _next_change. A downgrade is no fix, so it does not count. #}
{% macro _seconds_to_resolve(alias) -%}
    {%- set seconds = dbt.datediff(alias ~ '.executed_at', alias ~ '.next_change_at', 'second') -%}
    case
        when {{ alias }}.next_resolution != 'downgraded'
            then cast({{ seconds }} as {{ hindsight._column_types().integer }})
    end
{%- endmacro %}


{# For a query over only such runs, with their `resolution`: next_change_at, next_resolution and runs_until_change. #}
{% macro _next_change(node_columns) -%}
    {%- set in_order = 'partition by ' ~ node_columns ~ ' order by run_number' -%}
    lead(executed_at) over ({{ in_order }}) as next_change_at,
    lead(resolution) over ({{ in_order }}) as next_resolution,
    coalesce(lead(run_number) over ({{ in_order }}), run_count + 1) - run_number as runs_until_change
{%- endmacro %}


{#
    An aggregate over one test's results, whose skips are numbered apart from its evaluated runs: the column as at its
    latest evaluated run, or its latest skip if it has none.
#}
{% macro _as_last_evaluated(column) -%}
    case
        when count(case when is_evaluated then 1 end) > 0
            then max(case when run_number = run_count and is_evaluated then {{ column }} end)
        else max(case when run_number = run_count then {{ column }} end)
    end
{%- endmacro %}


{# An aggregate over one node's runs: when its open incident began, or null. #}
{% macro _broken_since() -%}
    case
        when count(case when run_number = run_count and is_broken then 1 end) > 0
            then max(case when is_broken and not was_broken then executed_at end)
    end
{%- endmacro %}


{# A test is flaky after `changes` between broken and not, within its latest `runs`. #}
{% macro _flaky_rule() %}
    {{ return({'changes': 3, 'runs': 10}) }}
{% endmacro %}


{# Whether the run is a change that counts towards that. #}
{% macro _is_recent_change() -%}
    {%- set runs = hindsight._flaky_rule().runs -%}
    {{ hindsight._changes_state() }} and run_number > 1 and run_count - run_number < {{ runs - 1 }}
{%- endmacro %}
