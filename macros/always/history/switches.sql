{# Jobs of one environment can have different graphs. These facts let the marts tell "switched off" from "deleted". #}

{# Marks the nodes that a var or an environment variable could disable. dbt disables a test with what it reads. #}
{% macro _mark_switchable(rows, nodes) %}
    {%- set is_switch = hindsight._has_conditional_enabled(nodes) %}
    {%- for row in rows %}
        {%- set parents = nodes[row['unique_id']].depends_on.nodes if row['resource_type'] == 'test' %}
        {%- for decider in [row['unique_id']] + (parents or []) %}
            {%- if decider not in is_switch %}
                {%- set unselected = {decider: hindsight._graph_node(decider)} %}
                {%- do is_switch.update(hindsight._has_conditional_enabled(unselected)) %}
            {%- endif %}
            {%- do row.update({'is_switchable': true}) if is_switch[decider] %}
        {%- endfor %}
    {%- endfor %}
{% endmacro %}


{#
    The same for runs that were given the same --vars. A value counts only if it is a short word,
    such as true or weekly, since dates and ids change with each run. Only one byte of the value's hash is stored,
    so the value cannot be recovered.
#}
{% macro _vars_key(run_vars) %}
    {%- set parts = [] %}
    {%- for name, value in run_vars.items() %}
        {%- set word = value | string | trim | lower %}
        {%- set is_word = modules.re.match('^([a-z_]{1,16}|0|1)$', word) %}
        {%- do parts.append(name ~ '=' ~ (local_md5(word)[:2] if is_word else '')) %}
    {%- endfor %}
    {{- return(local_md5(parts | sort | join(' '))[:10]) }}
{% endmacro %}
