{#
    Adds to the rows of a failing run all that the graph can tell, without a query.
    Returns the `causes`, and the `run` that _run_to_repeat describes.
#}
{% macro _explain_failures(rows, results) %}
    {% set result_of = hindsight._results_by_id(results) %}
    {% set causes = rows | selectattr('status', 'in', hindsight._broken_statuses()) | list %}
    {% set skips = rows | selectattr('status', 'equalto', 'skipped') | list %}
    {% set exposure_ids = (graph.exposures or {}).keys() | list %}
    {% set unfinished_ids = (skips + causes) | map(attribute='unique_id') | list %}
    {% set lineage = hindsight._lineage(unfinished_ids + exposure_ids, result_of) %}
    {% set run = hindsight._run_to_repeat(lineage, result_of) %}

    {% do hindsight._diagnose(causes, result_of, run) %}
    {% do hindsight._blame_skips(causes, skips, lineage, result_of) %}

    {% set unexplained = skips | rejectattr('blocked_by') | list %}
    {% if unexplained and causes and run.options['fail-fast'] %}
        {% for skip in unexplained %}
            {% do skip.update({'blocked_by': causes[0].unique_id}) %}
        {% endfor %}
        {% do causes[0].update({'blocked_count': causes[0].blocked_count + unexplained | length}) %}
    {% elif unexplained %}
        {% set inferred = hindsight._failed_ephemerals(unexplained, run) %}
        {% do hindsight._blame_skips(inferred, unexplained, lineage, result_of) %}
        {% do causes.extend(inferred) %}
        {% do rows.extend(inferred) %}
    {% endif %}

    {% if causes | length > 1 %}
        {% do hindsight._mark_symptoms(causes, lineage) %}
    {% endif %}
    {% if exposure_ids %}
        {% do hindsight._add_exposures(causes, exposure_ids, lineage) %}
    {% endif %}
    {% if causes %}
        {% do hindsight._add_rerun_selectors(causes, skips | selectattr('blocked_by') | list, run) %}
    {% endif %}
    {{ return({'causes': causes, 'run': run}) }}
{% endmacro %}


{# The nodes whose data a cause is about: itself, what it tests, or all that a singular test reads. #}
{% macro _subject_ids(cause, lineage) %}
    {% if cause['resource_type'] not in ['test', 'unit_test'] %}
        {{ return([cause['unique_id']]) }}
    {% endif %}
    {{ return([cause['tested_unique_id']] if cause.get('tested_unique_id') else lineage.parents[cause['unique_id']]) }}
{% endmacro %}
