{#
    For operations that read history: its `table` and `catalog_entry`, the `environment` as it is stored, and that
    environment's `latest` invocation. An environment that matches nothing is an error, unless the project has recorded
    nothing at all. Then `latest` is none. So it is for an unknown environment that `may_be_new`.
#}
{% macro _open_history(environment, table=none, may_be_new=false) %}
    {% set wanted = hindsight._read_text('environment', environment) or hindsight._environment() %}
    {% set table = table or hindsight._own_history_table() %}
    {% set catalog_entry = hindsight._inspect_table(table) %}
    {% set history = {'table': table, 'catalog_entry': catalog_entry, 'environment': wanted, 'latest': none} %}
    {% if not catalog_entry.columns %}
        {% do hindsight._require_fit_catalog(table) %}
        {{ return(history) }}
    {% endif %}

    {% do history.update(latest=hindsight._recent_invocation(history, hindsight._clock())) %}
    {% set known = [] if history.latest else hindsight._recorded_environments(table) %}
    {% set is_new = may_be_new and wanted | lower not in known | map(attribute='environment') | map('lower') | list %}
    {% if known and not is_new %}
        {% set recorded = hindsight._pick_environment(known, wanted, 'environment') %}
        {% do history.update(environment=recorded.environment) %}
        {% do history.update(latest=hindsight._recent_invocation(history, recorded.last_recorded_at)) %}
    {% endif %}
    {{ return(history) }}
{% endmacro %}


{% macro _own_history_table() %}
    {% do hindsight._require_support() %}
    {% set staging = hindsight._staging_node() %}
    {% if not staging %}
        {% do hindsight._fail(
            "the package's models are disabled, so there is no history to read. Remove their +enabled: false."
        ) %}
    {% endif %}
    {{ return(hindsight._history_table(staging)) }}
{% endmacro %}


{#
    The history table for the operations that also work while the user's project does not parse. The package then runs
    as a project of its own. It is told the project's name, and cannot see a +schema, so it looks for the table.
#}
{% macro _history_table_for(project, history_schema, environment) %}
    {% set name = hindsight._read_limiting('project', project, 'text') %}
    {% set place = hindsight._read_limiting('history_schema', history_schema, 'text') %}
    {% if project_name == 'hindsight' and not name %}
        {% do hindsight._fail("the package is running by itself. Set project to the name in your dbt_project.yml.") %}
    {% endif %}
    {% do hindsight._state('project').update({'name': name}) %}
    {% do hindsight._require_support() %}
    {% if place %}
        {{ return(hindsight._history_table_in(place)) }}
    {% endif %}

    {% set usual = hindsight._own_history_table() %}
    {% set wanted = hindsight._read_text('environment', environment) or hindsight._environment() %}
    {{ return(hindsight._find_history(usual, wanted) if project_name == 'hindsight' else usual) }}
{% endmacro %}


{# A mistyped name would otherwise look like a project that has no news. #}
{% macro _refuse_unknown_project(history) %}
    {% if history.latest or not history.catalog_entry.columns or hindsight._project() == project_name %}
        {{ return(none) }}
    {% endif %}
    {% set sql = 'select distinct project_name from ' ~ history.table ~ ' order by project_name' %}
    {% set known = hindsight._query(sql) | map(attribute='project_name') | list %}
    {% if known and hindsight._project() not in known %}
        {% do hindsight._fail(
            history.table ~ ' has no project "' ~ hindsight._project() ~ '". Set project to one of: '
            ~ known | join(', ') ~ '.'
        ) %}
    {% endif %}
{% endmacro %}


{# The facts of the environment's latest invocation whose `column` has `value`, or of its latest. None if none has. #}
{% macro _latest_invocation(history, column, value) %}
    {% if not value %}
        {{ return(history.latest) }}
    {% endif %}

    {% set has_value = column ~ ' = ' ~ hindsight._text_literal(value) %}
    {% set recent = hindsight._recent_invocation(history, history.latest.recorded_at, has_value) %}
    {{ return(recent or hindsight._find_invocation(history, has_value)) }}
{% endmacro %}


{# Looks back from `time` in widening steps, so that the usual case reads a few days. None if the last step fails. #}
{% macro _recent_invocation(history, time, condition='true') %}
    {% for days in [2, 32, 512] %}
        {% set is_recent = hindsight._recorded_since(hindsight._hours_before(time, days * 24)) %}
        {% set invocation = hindsight._find_invocation(history, condition ~ ' and ' ~ is_recent) %}
        {% if invocation %}
            {{ return(invocation) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro _find_invocation(history, condition) %}
    {% set sql %}
        select
            invocation_id, run_id, environment, command, is_partial_data, started_at, recorded_at,
            {{ hindsight._is_recorded_run() }} and not is_partial_data and imported_from is null
                and deadlines is null as has_no_deadlines,
            {{ hindsight._stored_time() }} as stored_time
        from {{ hindsight._environment_rows(history, hindsight._is_invocation_row() ~ ' and ' ~ condition) }}
        order by stored_time desc, invocation_id desc
        limit 1
    {% endset %}
    {% set invocations = hindsight._query(sql) %}
    {{ return(invocations[0] if invocations else none) }}
{% endmacro %}


{# The table that a job of this target records into, for a caller that cannot see the project's +schema. #}
{% macro _find_history(usual, environment) %}
    {% set tables = hindsight._recorded_histories(usual, environment) | map(attribute='table') | list %}
    {% if tables | length > 1 and tables[0] | lower != usual | lower %}
        {% do hindsight._fail(
            'several histories have runs of ' ~ environment ~ '. Set history_schema to the one of this job: '
            ~ tables | map(attribute='schema') | join(' or ') ~ '.'
        ) %}
    {% endif %}
    {{ return(tables[0] if tables else usual) }}
{% endmacro %}


{% macro _require_fit_catalog(history_table) %}
    {% set unfitness = hindsight._warehouse('why_catalog_is_unfit')(history_table) %}
    {% if unfitness %}
        {% do hindsight._fail(unfitness) %}
    {% endif %}
{% endmacro %}
