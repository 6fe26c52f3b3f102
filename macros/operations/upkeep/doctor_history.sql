{% macro _check_history(environment) %}
    {% set is_recording = hindsight._setting('hindsight_record') %}
    {% set level = 'broken' if is_recording else 'note' %}
    {% set findings = [] %}
    {% if not is_recording %}
        {% do findings.append(hindsight._finding('note', 'Recording is off.', 'remove the var hindsight_record.')) %}
    {% endif %}

    {% set staging = hindsight._staging_node() %}
    {% if not staging %}
        {{ return(findings + [hindsight._finding(
            level,
            "The package's models are disabled, so nothing is recorded.",
            'remove their +enabled: false, or set the var hindsight_record to false.'
        )]) }}
    {% endif %}

    {% set table = hindsight._history_table(staging) %}
    {% set unfitness = hindsight._warehouse('why_catalog_is_unfit')(table) %}
    {% if unfitness %}
        {{ return(findings + [hindsight._finding(level, 'Nothing is recorded, because ' ~ unfitness)]) }}
    {% endif %}

    {% set catalog_entry = hindsight._catalog_entry(table, hindsight._history_columns()) %}
    {% if catalog_entry.failure %}
        {% set text = table ~ ' cannot be read, because ' ~ catalog_entry.failure.reason %}
        {{ return(findings + [hindsight._finding(level, text)]) }}
    {% endif %}

    {% for right in ['select', 'insert'] if catalog_entry.columns and not hindsight._may(right, table) %}
        {% do catalog_entry.update(denied=catalog_entry.denied + [right]) %}
    {% endfor %}
    {% do findings.extend(hindsight._check_place(staging, table, environment or hindsight._environment())) %}
    {% do findings.extend(hindsight._check_rights(table, catalog_entry, level)) %}
    {% if 'select' not in catalog_entry.denied %}
        {% do findings.extend(hindsight._check_table(table, catalog_entry)) %}
        {% do findings.extend(hindsight._check_runs(table, catalog_entry, environment)) %}
        {% do findings.extend(hindsight._check_reused_monitors(table, catalog_entry)) if catalog_entry.columns %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}


{% macro _check_place(staging, table, environment) %}
    {% set config = '+schema: ' ~ (staging.config.schema or 'null') %}
    {% set naming = ' and your generate_schema_name' if hindsight._project_macro_code('generate_schema_name') else '' %}
    {% set place = 'History is in ' ~ table ~ ', because of ' ~ config ~ " for the package's models" ~ naming ~ '.' %}
    {% set findings = [hindsight._finding('ok', place)] %}
    {% if staging.schema | lower in hindsight._project_schemas() %}
        {% set findings = [hindsight._finding(
            'note',
            place ~ ' Your own tables are there too: a +schema for all models also applies to packages.',
            'query the marts in ' ~ staging.schema ~ ', and make any clean-up script spare the tables hindsight_results'
                ~ ' and hindsight_alerts. Another +schema would start a new history.'
        )] %}
    {% endif %}

    {% for note in hindsight._other_history_notes(table, environment) %}
        {% do findings.append(hindsight._finding('note', note, hindsight._other_history_cure())) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}


{% macro _check_rights(table, catalog_entry, level) %}
    {% set denied = catalog_entry.denied %}
    {% if not catalog_entry.has_schema and 'create' in denied %}
        {% set schema = table.include(database=false, identifier=false) %}
        {{ return([hindsight._finding(
            level,
            'This connection may not create the schema ' ~ schema ~ '. dbt then stops before it builds anything.',
            'have an administrator run: ' ~ hindsight._warehouse('statement_to_give_schema')(schema)
        )]) }}
    {% elif not catalog_entry.columns and 'create' in denied %}
        {{ return([hindsight._finding(
            level,
            'This connection may not create ' ~ table ~ '.',
            'grant it usage on the schema, and the right to create there.'
        )]) }}
    {% elif catalog_entry.columns and ('insert' in denied or 'select' in denied) %}
        {{ return([hindsight._finding(
            level,
            'This connection may not use ' ~ table ~ '.',
            'grant it usage on the schema, and select and insert on the table.'
        )]) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{% macro _check_table(table, catalog_entry) %}
    {% set findings = [] %}
    {% if catalog_entry.columns and catalog_entry.missing %}
        {% set text = table ~ ' lacks ' ~ catalog_entry.missing | join(', ') ~ '.' %}
        {% do findings.append(hindsight._finding('note', text, "run dbt build as the table's owner.")) %}
    {% elif catalog_entry.repairs %}
        {% set text = table ~ ' lacks its indexes, or a setting that its updates need.' %}
        {% do findings.append(hindsight._finding('note', text, "run dbt build as the table's owner.")) %}
    {% elif catalog_entry.columns and not hindsight._may('update', table) %}
        {% set text = 'This connection may not update ' ~ table ~ ', so failure_causes lacks what changed.' %}
        {% do findings.append(hindsight._finding('note', text, 'grant it that right.')) %}
    {% endif %}

    {% set stop_expiry = hindsight._warehouse('statement_to_stop_expiry')(table) if catalog_entry.columns else none %}
    {% if stop_expiry %}
        {% do findings.append(hindsight._finding('note', table ~ ' is set to expire.', stop_expiry)) %}
    {% endif %}

    {% set compaction = hindsight._warehouse('statements_to_compact')(table) if catalog_entry.columns else [] %}
    {% if compaction %}
        {% do findings.append(hindsight._finding('note', table ~ ' has many small files.', compaction | join('; '))) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}


{% macro _check_runs(table, catalog_entry, environment) %}
    {% set rows = hindsight._history_rows(table, catalog_entry) %}
    {% set known = hindsight._recorded_environments(rows) if catalog_entry.columns else [] %}
    {% if not known %}
        {{ return([hindsight._finding('note', 'History goes to ' ~ table ~ ', and holds no run yet.', 'dbt build')]) }}
    {% endif %}

    {% set shown = [hindsight._pick_environment(known, environment, 'environment')] if environment else known %}
    {% set findings = [] %}
    {% for recorded in shown %}
        {% do findings.append(hindsight._finding(
            'ok',
            table ~ ' holds ' ~ hindsight._count_text(recorded.runs, 'run') ~ ' in ' ~ recorded.environment
                ~ ', the last at ' ~ hindsight._minute_text(recorded.last_recorded_at) ~ '.'
        )) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}


{% macro _check_reused_monitors(table, catalog_entry) %}
    {% set sql %}
        select distinct name from {{ hindsight._history_rows(table, catalog_entry) }}
        where {{ hindsight._in_project() }} and is_monitor and status = 'reused'
            and executed_at >= {{ hindsight._days_ago(7) }}
        order by name
    {% endset %}
    {% set names = hindsight._query(sql) | map(attribute='name') | list %}
    {% if not names %}
        {{ return([]) }}
    {% endif %}
    {{ return([hindsight._finding(
        'note',
        'In the last 7 days dbt has reused a model, and so has not run ' ~ hindsight._list_text(names, 5) ~ '.'
            ~ ' It does that just when the model gets no new rows.',
        'put each of these monitors on the source that its model reads.'
    )]) }}
{% endmacro %}
