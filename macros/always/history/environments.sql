{# This reads every partition. #}
{% macro _recorded_environments(table) %}
    {% set sql %}
        select environment, count(*) as runs, max(recorded_at) as last_recorded_at
        from {{ table }}
        where {{ hindsight._is_invocation_row() }} and {{ hindsight._in_project() }}
        group by environment
        order by environment
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}


{# The one of `known` that is called `wanted`, if need be in another letter case. #}
{% macro _pick_environment(known, wanted, argument) %}
    {% set candidates = known | selectattr('environment', 'equalto', wanted) | list or known %}
    {% for candidate in candidates if candidate.environment | lower == wanted | lower %}
        {{ return(candidate) }}
    {% endfor %}
    {% do hindsight._fail(
        hindsight._project() ~ ' has no history in the environment "' ~ wanted ~ '".'
        ~ ' Set ' ~ argument ~ ' to one of: ' ~ known | map(attribute='environment') | join(', ') ~ '.'
    ) %}
{% endmacro %}
