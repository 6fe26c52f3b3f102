{#
    Gives each cause what differs from when it last passed, here or else in production: the code above it, the macros
    that this calls, and its own limits. `own` and `production` are each a past with its `states`, or none.
#}
{% macro _add_changes(failure, own, production) %}
    {% set passes = hindsight._last_passes(failure.causes, own, production) %}
    {% if not passes %}
        {{ return(none) }}
    {% endif %}

    {% set above = hindsight._reachable(passes | list, failure.run.lineage.parents) | list %}
    {% set own_versions = hindsight._code_versions(above, own) if own else {} %}
    {% set production_versions = hindsight._code_versions(above, production) if production else {} %}
    {% set macros = hindsight._macros_of(above, failure.run.result_of) %}
    {% set edits = hindsight._edits(own_versions, production_versions, failure.run.result_of, macros.codes) %}
    {% set lineage = hindsight._with_macros(failure.run.lineage, macros.callers) %}
    {% set edited_above = hindsight._inherit_labels(dict(zip(edits, edits | batch(1) | list)), lineage) %}

    {% set known = {} %}
    {% set changed_ids = {} %}
    {% for cause in failure.causes if cause['unique_id'] in passes %}
        {% set last_pass = passes[cause['unique_id']] %}
        {% set number = edited_above.number_of.get(cause['unique_id']) %}
        {% set key = number ~ ' ' ~ last_pass.time %}
        {% if key not in known %}
            {% set candidates = [] if number is none else edited_above.sets[number]['labels'] %}
            {% set changed = hindsight._changed_since(last_pass.time, candidates, edits) %}
            {% do known.update({key: hindsight._changed_names(changed, lineage)}) %}
            {% do changed_ids.update(dict(changed.items() | selectattr(1) | list)) %}
        {% endif %}
        {% set limits = hindsight._changed_limits(cause, last_pass.state) if cause.get('error_if') else [] %}
        {% do cause.update(changed_upstream=(limits + known[key]) | join(','), is_compared=true) %}
        {% do cause.update(passed_at=last_pass.at, passed_git_sha=last_pass.state.passed_git_sha) %}
    {% endfor %}

    {% if changed_ids %}
        {% set causes = failure.causes | selectattr('changed_upstream') | list %}
        {% do hindsight._rerun_from_changes(causes, changed_ids | list, lineage, failure.run) %}
    {% endif %}
{% endmacro %}


{#
    By unique id. A pass in production has no time: it stands for production's code as it is now.
    An imported pass does not count, because its code is not known.
#}
{% macro _last_passes(causes, own, production) %}
    {% set passes = {} %}
    {% for unique_id in causes | map(attribute='unique_id') %}
        {% set here = own.states.get(unique_id) if own else none %}
        {% set there = production.states.get(unique_id) if production else none %}
        {% if here and here.passed_at and not here.passed_imported_from %}
            {% do passes.update({unique_id: {
                'at': hindsight._time_text(here.passed_at),
                'time': hindsight._time_text(here.passed_time),
                'state': here,
            }}) %}
        {% elif there and not there.broken_since %}
            {% do passes.update({unique_id: {'at': none, 'time': '', 'state': there}}) %}
        {% endif %}
    {% endfor %}
    {{ return(passes) }}
{% endmacro %}


{# For each node, the (time, checksum) of its first good run in that past, and of each that had other code. #}
{% macro _code_versions(unique_ids, past) %}
    {% set code = "coalesce(checksum, '') || coalesce(other_checksums, '')" %}
    {% set sql %}
        select unique_id, resource_type, ran_at, checksum, other_checksums
        from (
            select
                unique_id, resource_type, checksum, other_checksums,
                {{ hindsight._warehouse_time() }} as ran_at,
                {{ code }} as code,
                lead({{ code }}) over (partition by unique_id order by {{ hindsight._newest_first() }}) as code_before
            from {{ past.rows }}
            where {{ hindsight._may_be_one_of(unique_ids) }}
                and (resource_type in ('model', 'seed', 'snapshot') or other_checksums is not null)
                and {{ hindsight._is_evaluated() }} and not {{ hindsight._is_broken() }}
        ) as good_runs
        where code_before is null or code != code_before
        order by ran_at
    {% endset %}

    {% set versions = {} %}
    {% for row in hindsight._query(sql) %}
        {% set time = hindsight._time_text(row.ran_at) %}
        {% for unique_id, checksum in hindsight._checksums_of(row).items() %}
            {% do versions.update({unique_id: versions.get(unique_id, []) + [(time, checksum)]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(versions) }}
{% endmacro %}


{#
    The nodes and macros whose code has been other than it is now, each with (time, whether it differed), oldest first.
    Production's code stands for the time before a node was built here. It counts only for code that was built here:
    a branch that is behind production differs in other nodes too. Of a macro's earlier code, nothing may be known.
#}
{% macro _edits(own_versions, production_versions, result_of, macro_codes) %}
    {% set edits = {} %}
    {% for unique_id in dict(dict(production_versions, **own_versions), **macro_codes) %}
        {% set node = result_of[unique_id].node if unique_id in result_of else graph.nodes.get(unique_id) %}
        {% set code = macro_codes.get(unique_id) %}
        {% set present = hindsight._code_checksum(code) if code else node.checksum.checksum[:8] if node else none %}
        {% set is_used = code or unique_id in result_of or unique_id in own_versions
            or (node and node.config.materialized == 'ephemeral') %}
        {% set first = [('', production_versions[unique_id][-1][1])] if is_used and unique_id in production_versions %}

        {% set differences = [('', none)] if unique_id in macro_codes else [] %}
        {% for time, checksum in (first or []) + own_versions.get(unique_id, []) if present %}
            {% do differences.append((time, checksum != present)) %}
        {% endfor %}
        {% if unique_id in macro_codes or differences | selectattr(1) | list %}
            {% do edits.update({unique_id: differences}) %}
        {% endif %}
    {% endfor %}
    {{ return(edits) }}
{% endmacro %}


{# By unique id: true for those that differed at `time`, and none where that is not known. #}
{% macro _changed_since(time, candidates, edits) %}
    {% set changed = {} %}
    {% for unique_id in candidates %}
        {% set until_then = edits[unique_id] | selectattr(0, 'le', time) | list %}
        {% if until_then and until_then[-1][1] is not false %}
            {% do changed.update({unique_id: until_then[-1][1]}) %}
        {% endif %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}


{# At most 50, nearest to the cause first, and macros last. #}
{% macro _changed_names(changed, lineage) %}
    {% set names = [] %}
    {% for unique_id in lineage.order | reverse | select('in', changed) if changed[unique_id] %}
        {% do names.append(('macro ' if unique_id[:6] == 'macro.' else '') ~ hindsight._short_name(unique_id)) %}
    {% endfor %}
    {% set is_complete = hindsight._sees_all_macros() and names | length == changed | length %}
    {{ return(names[:50] + ([] if is_complete else ['perhaps a macro'])) }}
{% endmacro %}


{# "error_if from >10 to != 0". The list is stored with commas between its items. #}
{% macro _changed_limits(cause, state) %}
    {% set changes = [] %}
    {% for name in ['severity', 'warn_if', 'error_if'] %}
        {% set before = state['passed_' ~ name] %}
        {% if before and before != cause.get(name) %}
            {% do changes.append((name ~ ' from ' ~ before ~ ' to ' ~ cause.get(name)) | replace(',', ' ')) %}
        {% endif %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}
