{#
    dbt 2.0's results and arguments, in the shape that dbt 1 gives them. Everything else reads only that shape.
    test_dbt_2_results.py has a case for each difference.
#}

{% macro _uniform_results(results) %}
    {%- if hindsight._is_dbt_1() %}
        {{- return(results) }}
    {%- endif %}

    {%- set uniform = [] %}
    {%- for result in results %}
        {%- set kind = result.node.unique_id.split('.')[0] %}
        {%- if result.max_loaded_at is defined %}
            {#- `dbt freshness` also checks models, and such a result is no build. #}
            {%- do uniform.append(hindsight._uniform_freshness(result)) if kind == 'source' %}
        {%- elif kind in ['test', 'unit_test'] %}
            {%- do uniform.append(hindsight._uniform_test(result, kind)) %}
        {%- else %}
            {#- dbt 2.0 calls an ephemeral model skipped, and a function too under `dbt run`. #}
            {%- set is_passed_over = kind == 'function' and result.message == 'Skipped' %}
            {%- set has_no_build = is_passed_over or result.node.config.materialized == 'ephemeral' %}
            {%- if not (has_no_build and result.status == 'skipped') %}
                {%- do uniform.append(hindsight._uniform_build(result, kind)) %}
            {%- endif %}
        {%- endif %}
    {%- endfor %}
    {{- return(uniform) }}
{% endmacro %}


{# A build that gave a warning has succeeded. Except for a seed, 0 rows means that they were not counted. #}
{% macro _uniform_build(result, kind) %}
    {%- set response = dict(result.adapter_response or {}) %}
    {%- if response.rows_affected == 0 and kind != 'seed' %}
        {%- set response = dict(response, rows_affected=none) %}
    {%- endif %}
    {%- set changes = {'status': 'success', 'message': 'Succeeded with a warning'} if result.status == 'warn' else {} %}
    {%- set node = dict(result.node, extra_ctes=hindsight._ephemerals_above(result.node)) %}
    {{- return(dict(hindsight._uniform_error(result), adapter_response=response, node=node, **changes)) }}
{% endmacro %}


{# Those that are put into the node's SQL, each as a dict with its `id`. #}
{% macro _ephemerals_above(node) %}
    {%- set ephemerals = [] %}
    {%- for parent in node.depends_on.nodes or [] if parent in graph.nodes %}
        {%- if graph.nodes[parent].config.materialized == 'ephemeral' %}
            {%- do ephemerals.extend([{'id': parent}] + hindsight._ephemerals_above(graph.nodes[parent])) %}
        {%- endif %}
    {%- endfor %}
    {{- return(ephemerals) }}
{% endmacro %}


{# A test that ran and failed can have the status error, but then has no error to show. #}
{% macro _uniform_test(result, kind) %}
    {%- set has_no_error = result.message == 'Error' or (result.message or '').startswith('Got ') %}
    {%- set status = 'fail' if result.status == 'error' and has_no_error else result.status %}
    {%- if status not in ['fail', 'warn'] %}
        {{- return(hindsight._uniform_error(result)) }}
    {%- elif kind == 'unit_test' %}
        {{- return(dict(result, status=status, message='actual differs from expected:')) }}
    {%- endif %}

    {%- set count = result.failures ~ (' result' if result.failures == 1 else ' results') %}
    {%- set limit = result.node.config['error_if' if status == 'fail' else 'warn_if'] or '!= 0' %}
    {{- return(dict(result, status=status, message='Got ' ~ count ~ ', configured to ' ~ status ~ ' if ' ~ limit)) }}
{% endmacro %}


{# An error in Jinja has no heading, and its timing claims that the node was executed. #}
{% macro _uniform_error(result) %}
    {%- if result.status != 'error' or not (result.message or '').startswith('Failed to render SQL') %}
        {{- return(dict(result)) }}
    {%- endif %}
    {%- set timing = result.timing | selectattr('name', 'equalto', 'compile') | list %}
    {{- return(dict(result, message='Compilation Error\n  ' ~ result.message, timing=timing)) }}
{% endmacro %}


{# A table without rows has the start of 1970 here, and the year 1 in dbt 1. #}
{% macro _uniform_freshness(result) %}
    {%- set newest = result.max_loaded_at | string %}
    {{- return(dict(
        result,
        status=result.status | lower,
        node=dict(result.node, freshness=result.criteria),
        max_loaded_at='0001-01-01' if newest.startswith('1970-01-01T00:00:00') else newest,
        age=result.max_loaded_at_time_ago_in_s
    )) }}
{% endmacro %}


{# The invocation_args_dict of the command that is being recorded. dbt 2.0 leaves these options out. #}
{% macro _uniform_arguments() %}
    {%- if hindsight._is_dbt_1() %}
        {{- return(hindsight._state('ended command') or dict(invocation_args_dict, which=flags.WHICH)) }}
    {%- endif %}

    {%- set command = invocation_args_dict.invocation_command ~ ' ' %}
    {%- set found = {'fail_fast': ' --fail-fast ' in command or ' -x ' in command} %}
    {%- for name in ['sample', 'selector', 'state', 'indirect_selection', 'event_time_start', 'event_time_end'] %}
        {%- set typed = modules.re.findall(' --' ~ name | replace('_', '-') ~ '[ =](.+?)(?= -|$)', command | trim) %}
        {%- set from_variable = env_var('DBT_ENGINE_' ~ name | upper, '') or env_var('DBT_' ~ name | upper, '') %}
        {%- do found.update({name: typed[-1] if typed else from_variable or invocation_args_dict.get(name)}) %}
    {%- endfor %}
    {{- return(dict(invocation_args_dict, which=flags.WHICH, **found)) }}
{% endmacro %}


{# The hooks of dbt 2.0's freshness commands have neither `model` nor `selected_resources`. #}
{% macro _running_package() %}
    {{- return(model.package_name if model is defined else none) }}
{% endmacro %}


{% macro _selected_ids() %}
    {{- return(selected_resources | default([])) }}
{% endmacro %}
