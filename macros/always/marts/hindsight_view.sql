{#
    Builds one of the package's views, and leaves it alone while it is current. dbt's own `view` drops and
    remakes it on every build, which waits for dashboards, races with other jobs and drops users' views on it.
#}
{% materialization hindsight_view, default %}
    {% set view = this.incorporate(type='view') %}
    {% set outcome = hindsight._keep_view_current(view) %}
    {% do hindsight._set_model_result(outcome) %}

    {% do hindsight._state('views left behind').update({model.unique_id: true}) if outcome == 'NOT UPDATED' %}
    {{ return({'relations': [view] if outcome == 'CREATE VIEW' else []}) }}
{% endmaterialization %}


{# Returns the words for dbt's line about the model. #}
{% macro _keep_view_current(view) %}
    {# Its new SQL may need columns that the old view above it lacks. That view has said what to do. #}
    {% set left_behind = hindsight._state('views left behind') %}
    {% if not hindsight._is_supported() or model.depends_on.nodes | select('in', left_behind) | list %}
        {{ return('NOT UPDATED') }}
    {% endif %}

    {% set unfitness = hindsight._why_no_history_here() %}
    {% if unfitness %}
        {% do hindsight._say('the marts were not built, because ' ~ unfitness) %}
        {{ return('NOT UPDATED') }}
    {% endif %}

    {% set existing = load_cached_relation(view) %}
    {% set listed = hindsight._listed_view(view) if existing else none %}
    {% set stamp = hindsight._view_stamp() %}
    {% if listed and hindsight._is_current(listed.definition, stamp) and not hindsight._has_lost_input(view, listed) %}
        {% do hindsight._restore_grants(view, listed) %}
        {{ return('UP TO DATE') }}
    {% endif %}

    {% set refusal = hindsight._refusal_to_replace(existing, listed, stamp)
        or hindsight._build_view(view, existing, listed, stamp) %}
    {% if refusal %}
        {% do hindsight._say(hindsight._explain_view_refusal(view, existing, refusal)) %}
        {{ return('NOT UPDATED') }}
    {% endif %}
    {{ return('CREATE VIEW') }}
{% endmacro %}


{# A view can outlive its table. Building the staging view makes the table again. #}
{% macro _has_lost_input(view, listed) %}
    {% set is_staging = model.name == 'stg_hindsight__results' %}
    {% set lacks_table = is_staging and not load_cached_relation(hindsight._history_table(view)) %}
    {{ return(lacks_table or hindsight._reads_renamed_relation(listed, model)) }}
{% endmacro %}


{# On some warehouses a view follows what it reads to its new name, such as a history that was archived. #}
{% macro _reads_renamed_relation(listed, node) %}
    {% if listed.reads is none %}
        {{ return(false) }}
    {% endif %}

    {% set inputs = [] if node.depends_on.nodes else [hindsight._history_table(node)] %}
    {% for unique_id in node.depends_on.nodes if graph.nodes[unique_id].config.materialized != 'ephemeral' %}
        {% do inputs.append(hindsight._node_relation(graph.nodes[unique_id])) %}
    {% endfor %}
    {% set max_bytes = hindsight._traits().max_name_bytes %}
    {% set reads = listed.reads | map('join', '.') | map('lower') | list %}
    {% for input in inputs if (input.schema[:max_bytes] ~ '.' ~ input.identifier) | lower not in reads %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# On most warehouses one statement lists the views of all of the package's models. #}
{% macro _listed_view(view) %}
    {% set views = hindsight._state('view listings').setdefault(view.without_identifier() | string, {}) %}
    {% if view.identifier | lower not in views %}
        {% do views.update(hindsight._list_views(view)) %}
    {% endif %}
    {{ return(views.get(view.identifier | lower)) }}
{% endmacro %}


{% macro _refusal_to_replace(existing, listed, stamp) %}
    {% if listed and listed.failure %}
        {{ return({'kind': 'unknown', 'reason': listed.failure.reason.rstrip('.')}) }}
    {% elif listed and not listed.is_own %}
        {{ return({'kind': 'rights', 'reason': 'another role owns it'}) }}
    {% elif listed and hindsight._is_current(listed.definition, stamp) %}
        {{ return(none) }}
    {% endif %}
    {% set reason = hindsight._why_not_ours(existing, model) if existing else none %}
    {{ return({'kind': 'foreign', 'reason': reason} if reason else none) }}
{% endmacro %}


{# The package's views only ever gain columns. Any other relation is the user's, or a later version's. #}
{% macro _why_not_ours(existing, node) %}
    {% set columns = hindsight._column_names(existing) %}
    {% set unknown = columns | reject('in', node.columns) | list %}
    {% if unknown %}
        {{ return('it has columns that this version of the package does not make (' ~ unknown[:3] | join(', ') ~ ')') }}
    {% elif 'project_name' not in columns or 'environment' not in columns %}
        {{ return("it lacks the columns that all of the package's views have") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The steps of dbt's own view, around a replacement in place. Returns the warehouse's refusal, if any. #}
{% macro _build_view(view, existing, listed, stamp) %}
    {% set grants = config.get('grants') or {} %}
    {# Earlier grants or hooks may have let in a role that the present ones do not. #}
    {% set old_stamp = hindsight._read_stamp(listed.definition) if listed else none %}
    {% set resets_access = grants or (old_stamp and old_stamp.extras not in ['plain', stamp.extras]) %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}

    {# Where DDL commits at once, a view whose grants fail must not be left with a stamp that says it is done. #}
    {% set stamps = ['hindsight_unfinished', stamp.text] if grants else [stamp.text] %}
    {% for text in stamps %}
        {% set query = 'select * from (\n' ~ sql ~ '\n) as ' ~ text %}
        {% set refusal = hindsight._warehouse('replace_view')(view, query, existing if loop.first else view) %}
        {% if refusal %}
            {% do adapter.commit() %}
            {{ return(refusal) }}
        {% endif %}

        {% set obstacle = hindsight._warehouse('grant_view')(view, grants, existing) if resets_access else none %}
        {% if obstacle %}
            {# The package inherits a project-wide +grants, which may be meant for another catalog. #}
            {% do hindsight._say_once(
                'the marts did not get their +grants, because ' ~ obstacle ~ '. Give access in your access control, and'
                ~ ' put in dbt_project.yml: models: {hindsight: {+grants: {' ~ grants | join(': [], ') ~ ': []}}}'
            ) %}
            {% break %}
        {% endif %}
    {% endfor %}

    {% do hindsight._warehouse('finish_view')(view) %}
    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return(none) }}
{% endmacro %}


{# Where the listing shows grants, one that was taken away by hand is given again, without touching the view. #}
{% macro _restore_grants(view, listed) %}
    {% set grants = config.get('grants') %}
    {% if not grants or listed.readers is none or not listed.is_own %}
        {{ return(none) }}
    {% endif %}

    {% set wanted = (grants.get('select', []) + grants.get('all', [])) | map('replace', '"', '') | map('lower') %}
    {% if wanted | reject('in', listed.readers) | list %}
        {% call statement('take turns') %}{{ hindsight._begin_ddl(view, false) | join(';\n') }}{% endcall %}
        {% do apply_grants(view, grants, should_revoke=false) %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{% macro _explain_view_refusal(view, existing, refusal) %}
    {% if refusal.kind == 'upstream' and model.name == 'stg_hindsight__results' %}
        {# The pre-hook had to put off the history table's new columns. #}
        {% set refusal = {'kind': 'busy', 'reason': 'another session is using it, or another role owns its table'} %}
    {% endif %}

    {% set rebuild = hindsight._marts_command() %}
    {% set kind = (existing.type if existing else 'view') | replace('_', ' ') %}
    {% set rename = 'alter ' ~ kind ~ ' ' ~ view ~ ' rename to ' ~ view.identifier ~ '_old' %}
    {% set cures = {
        'busy': 'The next build tries again.',
        'rights': "Run this as the role that owns the package's schema: " ~ rebuild,
        'upstream': 'What it reads is out of date. Run: ' ~ rebuild,
        'shape': 'Run "' ~ rename ~ '", then ' ~ rebuild ~ ', and point your own views at the new one.',
        'catalog': 'To get the marts as tables, put in dbt_project.yml: models: {hindsight: {+materialized: table}}',
        'unknown': 'If the next build says the same, please report it.',
        'foreign': 'If it is yours, give the model ' ~ model.name ~ ' another +alias. If not, rename it.',
    } %}
    {% set what = ' was kept as it is' if existing else ' was not built' %}
    {{ return(view ~ what ~ ', because ' ~ refusal.reason ~ '. ' ~ cures[refusal.kind]) }}
{% endmacro %}
