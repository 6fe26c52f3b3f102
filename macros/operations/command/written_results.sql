{# A command's results, from the files that it wrote. `run` is that of _record_job. #}

{% macro _is_stored(history, run) %}
    {% set is_of_run = hindsight._is_of_invocation(dict(run, recorded_at=hindsight._clock())) %}
    {{ return(history.latest and hindsight._find_invocation(history, is_of_run)) }}
{% endmacro %}


{#
    As the hook would have. `death` is the diagnosis of a command that did not end normally.
    Returns a sentence on what was stored, or none if there is no node's result to store.
#}
{% macro _store_written_run(run, death) %}
    {% set written = hindsight._read_artifact(run.target_path, 'run_results.json') %}
    {% set is_of_run = written and written.metadata.invocation_id == run.invocation_id %}
    {% if not is_of_run or written.args.which not in ['build', 'run', 'test', 'seed', 'snapshot'] %}
        {{ return(none) }}
    {% endif %}

    {% do hindsight._state('ended command').update(written.args) %}
    {% set invocation = hindsight._invocation_facts() %}
    {% do invocation.update(invocation_id=run.invocation_id, started_at=run.started_at) %}
    {% do invocation.update(run_id=run.invocation_id) if invocation.run_id == invocation_id %}

    {% set results = hindsight._with_nodes(written.results, run.target_path) %}
    {% set rows = hindsight._result_rows(results, invocation.recorded_at) %}
    {% if not rows %}
        {{ return(none) }}
    {% elif death %}
        {% do results.append({'node': {'unique_id': 'job'}, 'status': 'error', 'message': death.message}) %}
    {% endif %}

    {% do hindsight._record_with_triage(invocation, rows, results) %}
    {% set history = hindsight._called_history(none, false, may_be_new=true) %}
    {% if not hindsight._is_stored(history, run) %}
        {% set warnings = hindsight._state('hook').get('warnings', []) | join(' ') | replace('hindsight: ', '') %}
        {% do hindsight._fail(warnings or 'nothing was recorded. To see why: hindsight doctor') %}
    {% endif %}

    {% set count = hindsight._count_text(rows | rejectattr('is_inferred') | list | length, 'result') %}
    {{ return('recorded ' ~ count ~ ' in ' ~ history.table ~ ', which the hook had not.') }}
{% endmacro %}


{# Only the hook can see whether a monitor that passed has judged anything. Such a pass is no evidence. #}
{% macro _with_nodes(written_results, target_path) %}
    {% set manifest = hindsight._read_artifact(target_path, 'manifest.json') %}
    {% set nodes = dict(manifest.nodes, **manifest.unit_tests) %}
    {% set results = [] %}
    {% for result in written_results if result['unique_id'] in nodes %}
        {% set node = dict(nodes[result['unique_id']], compiled_code=result['compiled_code']) %}
        {% set is_monitor = node.resource_type == 'test' and hindsight._monitor_name(node) %}
        {% do results.append(dict(result, node=node)) if not (is_monitor and result['status'] == 'pass') %}
    {% endfor %}
    {{ return(results) }}
{% endmacro %}
