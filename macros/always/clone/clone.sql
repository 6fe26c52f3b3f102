{# Whether this call may clone. It trusts nothing that an earlier call listed, since tables were made meanwhile. #}
{% macro _start_cloning() %}
    {% do hindsight._listings().clear() %}
    {{ return(hindsight._may_clone()) }}
{% endmacro %}


{% macro _clone_options(replace, dry_run=false) %}
    {{ return({
        'replace': hindsight._read_flag('replace', replace),
        'dry_run': hindsight._read_flag('dry_run', dry_run),
    }) }}
{% endmacro %}


{#
    The one implementation. Each of `copies` has `candidates` and a `destination`, and is skipped if `is_shared`.
    Nothing is written until all is checked.
#}
{% macro _clone(copies, sources, options) %}
    {% set production = hindsight._production_schemas(sources) %}
    {% set destinations = copies | rejectattr('is_shared') | map(attribute='destination') | list %}
    {% if not hindsight._may_change(destinations, production, 'destination') %}
        {{ return(none) }}
    {% endif %}

    {% set plan = hindsight._plan_clone(copies, options.replace) %}
    {% if options.get('is_brief') and not plan | rejectattr('action', 'equalto', 'kept') | list %}
        {{ return(none) }}
    {% endif %}

    {% set to_copy = plan | selectattr('action', 'equalto', 'copied') | list %}
    {% if plan and not to_copy %}
        {% do hindsight._require_some_source(sources) %}
    {% endif %}

    {% set replaced = to_copy | selectattr('existing') | map(attribute='existing') | list %}
    {% set dependents = hindsight._warehouse('changed_by_replacing')(replaced) if replaced else [] %}
    {% set views = dependents | selectattr('is_view') | list %}
    {% set tables = dependents | rejectattr('is_view') | list %}
    {% if hindsight._may_change(views, production, 'dependent view')
        and hindsight._may_change(tables, production, 'dependent table') %}
        {% do hindsight._carry_out_clone(plan, options.dry_run) %}
        {% do hindsight._report_clone(hindsight._clone_totals(plan, views, options.dry_run)) %}
    {% endif %}
{% endmacro %}


{#
    A step for each copy. Its `action` is what will have happened: copied, kept, missing, or skipped, with a `reason`.
#}
{% macro _plan_clone(copies, replace) %}
    {% set plan = [] %}
    {% for copy in copies | selectattr('is_shared') %}
        {% set reason = "its schema is not this target's own, so it may be production's table" %}
        {% do plan.append({'action': 'skipped', 'reason': reason, 'destination': copy.destination}) %}
    {% endfor %}

    {% for copy in copies | rejectattr('is_shared') %}
        {% set existing = hindsight._find_table(copy.destination, exactly=true) %}
        {% set source = hindsight._find_source(copy) %}
        {# A copy has its source's format. dbt refuses to add rows to a table that it has cached with another. #}
        {% set format_fields = source.format_fields if source else none %}
        {% do plan.append({
            'action': hindsight._clone_action(source, existing, replace),
            'reason': source.why_not_copied if source else none,
            'source': source or (copy.candidates[0] if copy.candidates else none),
            'destination': copy.destination,
            'existing': existing,
            'from': hindsight._exact_table(source) if source else none,
            'to': hindsight._exact_table(dict(copy.destination, format_fields=format_fields)),
        }) %}
    {% endfor %}
    {{ return(plan) }}
{% endmacro %}


{% macro _clone_action(source, existing, replace) %}
    {# A view is what `dbt clone` leaves: a pointer at production, which must never be written through. #}
    {% if existing and existing.type != 'VIEW' and not replace %}
        {{ return('kept') }}
    {% elif not source %}
        {{ return('missing') }}
    {% endif %}
    {{ return('skipped' if source.why_not_copied else 'copied') }}
{% endmacro %}


{# The one candidate that is a table, or none. #}
{% macro _find_source(copy) %}
    {% set listed = [] %}
    {% for names in copy.candidates %}
        {% do listed.append(hindsight._find_table(names)) %}
    {% endfor %}

    {% set tables = listed | select | selectattr('is_table') | list %}
    {% if tables | length > 1 %}
        {% do hindsight._fail(
            copy.destination.identifier ~ ' is in more than one source schema: '
            ~ tables | map(attribute='schema') | join(', ') ~ '. Use from_history.'
        ) %}
    {% endif %}
    {{ return(tables[0] if tables else none) }}
{% endmacro %}


{% macro _carry_out_clone(plan, dry_run) %}
    {% set ready_schemas = [] %}
    {% for step in plan %}
        {% set started = modules.datetime.datetime.now() %}
        {% if step.action == 'copied' and not dry_run %}
            {% set schema = step.to.without_identifier() | string %}
            {% if schema not in ready_schemas and not hindsight._warehouse('has_schema')(step.to) %}
                {# By itself, so that nobody who needs the schema waits for the copy. #}
                {% do hindsight._commit(hindsight._begin_ddl(step.to, true)) %}
            {% endif %}
            {% do hindsight._commit(hindsight._warehouse('copy_table')(step.from, step.to, step.existing)) %}
            {% do ready_schemas.append(schema) %}
            {% do hindsight._cache_copy(step) %}
        {% endif %}

        {% set seconds = (modules.datetime.datetime.now() - started).total_seconds() %}
        {% set position = loop.index ~ ' of ' ~ plan | length %}
        {% do hindsight._report_clone(position ~ ' ' ~ hindsight._describe_clone_step(step, seconds, dry_run)) %}
    {% endfor %}
{% endmacro %}


{% macro _cache_copy(step) %}
    {# dbt's look-up pastes the schema's name into SQL, so dbt itself cannot build in one with a quote mark. #}
    {% if flags.WHICH != 'run-operation' and "'" not in step.to.schema %}
        {# Asking first keeps a schema that dbt has not listed from looking complete. #}
        {% do adapter.get_relation(step.to.database, step.to.schema, 'hindsight_any') %}
        {% do hindsight._add_to_dbt_cache(step.to, replaces_another=step.existing) %}
    {% endif %}
{% endmacro %}
