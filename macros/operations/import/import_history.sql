{% macro import_history(
    source=none, from_schema=none, from_database=undefined, environment=undefined, from_environment=undefined,
    from_project=undefined, time_zone=undefined, dry_run=false
) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('import_history', kwargs) %}
    {% set readers = {
        'elementary': hindsight._read_elementary,
        'dbt_artifacts': hindsight._read_dbt_artifacts,
        'store_test_results': hindsight._read_store_test_results,
    } %}
    {% set source_rule = {'kind': 'choice', 'choices': readers | list, 'required': true} %}
    {% set source_name = hindsight._read_value('source', source, source_rule) %}
    {% set request = {
        'place': hindsight._source_place(from_schema, from_database),
        'environment': hindsight._read_limiting('environment', environment, 'text'),
        'from_environment': hindsight._read_limiting('from_environment', from_environment, 'text'),
        'from_project': hindsight._read_limiting('from_project', from_project, 'text') or project_name,
        'time_zone': hindsight._read_source_zone(source_name, time_zone),
        'dry_run': hindsight._read_flag('dry_run', dry_run),
    } %}
    {% set table = hindsight._own_history_table() %}
    {% do hindsight._require_fit_catalog(table) %}

    {% set reader = readers[source_name] %}
    {% set origin = dict(reader(request), name=source_name, project=request.from_project) %}
    {% set targets = hindsight._source_targets(origin, request) %}
    {% set history = {'table': table, 'catalog_entry': hindsight._inspect_table(table)} %}
    {% set plan = {'origin': origin, 'targets': targets, 'history': history} %}
    {% set survey = hindsight._survey_source(plan) %}

    {% set errors = hindsight._import_results(plan, survey) if survey.new and not request.dry_run else none %}
    {% do hindsight._answer(hindsight._import_summary(plan, survey, errors, request.dry_run)) %}
{% endmacro %}


{% macro _source_place(from_schema, from_database) %}
    {% set text = hindsight._read_value('from_schema', from_schema, {'kind': 'text', 'required': true}) %}
    {% set database = hindsight._read_limiting('from_database', from_database, 'text') %}
    {{ return({
        'database': hindsight._database_name(database or target.get('database')),
        'schema': hindsight._schema_argument('from_schema', text),
    }) }}
{% endmacro %}


{% macro _read_source_zone(source_name, time_zone) %}
    {% set zone = hindsight._read_limiting('time_zone', time_zone, 'text') %}
    {% if not zone %}
        {{ return(none) }}
    {% elif source_name != 'store_test_results' %}
        {% do hindsight._fail(source_name ~ ' stores its times in UTC. Leave out time_zone.') %}
    {% endif %}
    {{ return(hindsight._read_value('time_zone', zone, {'kind': 'time_zone'})) }}
{% endmacro %}
