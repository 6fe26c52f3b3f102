{# Postgres. warehouse/interface/ explains each macro. #}


{% macro postgres__hindsight_traits() %}
    {{ return({
        'drops_dependent_views': true,
        'unquoted_names': 'lower',
        'max_name_bytes': 63,
        'columns_ignore_case': false,
        'null_type': 'text',
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{% macro postgres__hindsight_is_supported() %}
    {{ return(adapter.type() == 'postgres') }}
{% endmacro %}

{# The E form reads the same whatever standard_conforming_strings is. #}
{% macro postgres__hindsight_text_literal(text) %}
    {{ return("E'" ~ text | replace('\\', '\\\\') | replace("'", "''") ~ "'") }}
{% endmacro %}

{% macro postgres__hindsight_json_rows(json) %}
    {{ return({'rows': 'jsonb_array_elements(cast(' ~ json ~ ' as jsonb)) as item', 'value': 'item ->> #'}) }}
{% endmacro %}

{% macro postgres__hindsight_inspect_table(table) %}
    {% set sql %}
        select cast(json_build_object(
            'columns', array(
                select lower(attname) from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped
            ),
            'has_schema', n.oid is not null,
            'lacks_unicode', current_setting('server_encoding') != 'UTF8',
            'lacks_indexes', c.relname = 'hindsight_results' and c.relkind = 'r' and not c.relhasindex,
            'lacks_identity', lacks_identity,
            'denied', string_to_array(concat_ws(
                ',',
                case when current_setting('transaction_read_only') = 'on' then 'create,insert,delete,alter' end,
                case when n.oid is null and not has_database_privilege(current_database(), 'create') then 'create' end,
                case when not has_schema_privilege(n.oid, 'usage') then 'create,insert,select,update,delete,alter' end,
                case when not has_schema_privilege(n.oid, 'create') then 'create' end,
                case when c.relkind not in ('r', 'p') or not has_table_privilege(c.oid, 'insert') then 'insert' end,
                case when not has_table_privilege(c.oid, 'select') then 'select,update,delete' end,
                case when not has_table_privilege(c.oid, 'update') then 'update' end,
                case when not has_table_privilege(c.oid, 'delete') then 'delete' end,
                case when lacks_identity then 'update,delete' end,
                case when not pg_has_role(c.relowner, 'usage') then 'alter' end
            ), ',')
        ) as text)
        from parse_ident({{ hindsight._text_literal(table.include(database=false) | string) }}) as parts
        left join pg_namespace as n on n.nspname = cast(parts[1] as name)
        left join pg_class as c on c.relnamespace = n.oid and c.relname = cast(parts[2] as name)
        cross join lateral (
            select c.relreplident = 'd'
                and not exists (select from pg_index where indrelid = c.oid and indisprimary)
                and exists (select from pg_publication_tables where schemaname = n.nspname and tablename = c.relname)
        ) as publishing (lacks_identity)
    {% endset %}
    {% set entry = fromjson(hindsight._execute(sql, fetch=true).rows[0][0]) %}
    {% set indexing = hindsight._warehouse('index_history')(table) if entry.lacks_indexes else [] %}
    {% set publishing = [hindsight._postgres_allow_publishing(table)] if entry.lacks_identity else [] %}
    {{ return(dict(entry, repairs=indexing + publishing)) }}
{% endmacro %}

{#
    Whether a transaction is open here depends on what dbt sent before, so "begin" and "commit" are
    spelled out; a spare one is harmless. A model goes on in a new transaction, as it expects. With autocommit it must
    not: dbt would never commit that one, and the model's work would be lost.
#}
{% macro postgres__hindsight_commit(statements) %}
    {% set opening = ['begin'] if statements | length > 1 else [] %}
    {% set is_in_node = model and model.resource_type in ['model', 'snapshot', 'seed'] %}
    {% set closing = ['commit', 'begin'] if is_in_node and not target.get('autocommit') else ['commit'] %}
    {% do hindsight._execute((opening + statements + closing) | join(';\n')) %}
{% endmacro %}

{# "if not exists" alone still races. Reading a catalog after the wait refreshes this session's view of it. #}
{% macro postgres__hindsight_begin_ddl(table, create_schema) %}
    {% set name = table.include(database=false) %}
    {% set statements = [] %}
    {% for locked in ([name.without_identifier()] if create_schema else []) + [name] %}
        {% set key = hindsight._text_literal('hindsight ' ~ locked | lower | replace('"', '')) %}
        {% do statements.append('select pg_advisory_xact_lock(hashtext(' ~ key ~ '))') %}
    {% endfor %}
    {% do statements.append('select 1 from pg_class limit 1') %}
    {{ return(statements + hindsight.default__hindsight_begin_ddl(name, create_schema)) }}
{% endmacro %}

{% macro postgres__hindsight_create_lasting_table(table, definitions) %}
    {% set create = hindsight.default__hindsight_create_lasting_table(table, definitions) %}
    {{ return(create + [hindsight._postgres_allow_publishing(table)]) }}
{% endmacro %}

{# Postgres refuses to update or delete in a published table that has neither this nor a key. #}
{% macro _postgres_allow_publishing(table) %}
    {{ return(hindsight._postgres_attempt(['alter table ' ~ table ~ ' replica identity full'])) }}
{% endmacro %}

{#
    Hash indexes, because a b-tree refuses the long names that dbt makes from a test's arguments. Postgres names them,
    because a history that was renamed keeps its indexes' names.
#}
{% macro postgres__hindsight_index_history(table) %}
    {% set indexes = [
        '(executed_at)',
        '(cast(executed_at as date))',
        '(cast(recorded_at as date))',
        'using hash (unique_id)',
        'using hash (name)',
        '(recorded_at) where result_count is not null',
    ] %}
    {% set block %}
        if not exists (select from pg_index where indrelid = {{ hindsight._postgres_id(table) }}) then
            {% for keys in indexes %}create index on {{ table }} {{ keys }};{% endfor %}
        end if
    {% endset %}
    {{ return([hindsight._postgres_attempt([block])]) }}
{% endmacro %}

{% macro _postgres_id(relation) -%}
    to_regclass({{ hindsight._text_literal(relation.include(database=false).render()) }})
{%- endmacro %}

{% macro postgres__hindsight_add_columns(table, definitions) %}
    {{ return([hindsight._postgres_attempt(hindsight.default__hindsight_add_columns(table, definitions))]) }}
{% endmacro %}

{% macro postgres__hindsight_insert_time(table, invocation) -%}
    statement_timestamp() at time zone 'UTC'
{%- endmacro %}

{#
    A statement that runs DDL if it can. It waits only briefly for a lock, since all readers queue behind it.
    A refusal undoes the DDL alone, and is left in the setting hindsight.refusal as its kind and message.
#}
{% macro _postgres_attempt(statements) %}
    {% set refusals = {
        'busy': 'lock_not_available or deadlock_detected',
        'rights': 'insufficient_privilege',
        'upstream': 'undefined_column or undefined_table',
        'shape': 'invalid_table_definition or dependent_objects_still_exist or wrong_object_type or datatype_mismatch',
    } %}
    {% set block %}
        declare
            usual_timeout text := current_setting('lock_timeout');
        begin
            perform set_config('hindsight.refusal', '', true);
            perform set_config('lock_timeout', '2s', true);
            {{ statements | join(';\n') }};
            perform set_config('lock_timeout', usual_timeout, true);
        exception
            {%- for kind, conditions in refusals.items() %}
            when {{ conditions }} then perform set_config('hindsight.refusal', '{{ kind }} ' || sqlerrm, true);
            {%- endfor %}
        end
    {% endset %}
    {{ return('do ' ~ hindsight._text_literal(block)) }}
{% endmacro %}


{# ---- The marts ---- #}

{% macro postgres__hindsight_days_ago(days) -%}
    (now() at time zone 'UTC') - interval '{{ days }} days'
{%- endmacro %}

{% macro postgres__hindsight_split_to_rows(expression) %}
    {{ return({'rows': 'unnest(string_to_array(' ~ expression ~ ", ',')) as parts (part)", 'value': 'parts.part'}) }}
{% endmacro %}

{# The stored parse tree, because pg_get_viewdef would lock what the view reads. #}
{% macro postgres__hindsight_list_views(view) %}
    {% set sql %}
        select
            relname as name,
            substring(cast(ev_action as text) from 'hindsight_stamp_[0-9a-z_]+') as text,
            case when pg_has_role(relowner, 'usage') then 'own' else 'foreign' end as access,
            cast(array_to_json(array(
                select lower(coalesce(cast(rolname as text), 'public'))
                from aclexplode(relacl)
                left join pg_roles on pg_roles.oid = grantee
                where privilege_type = 'SELECT'
            )) as text) as readers,
            (
                select cast(coalesce(json_agg(array[schemas.nspname, parents.relname]), '[]') as text)
                from pg_class as parents
                inner join pg_namespace as schemas on schemas.oid = parents.relnamespace
                where parents.oid in (
                    select refobjid from pg_depend
                    where classid = cast('pg_rewrite' as regclass) and objid = pg_rewrite.oid
                )
            ) as reads
        from pg_class
        inner join pg_namespace on pg_namespace.oid = relnamespace
        inner join pg_rewrite on ev_class = pg_class.oid and rulename = '_RETURN'
        where relkind = 'v'
            and nspname = cast({{ hindsight._text_literal(hindsight._stored_name(view, 'schema')) }} as name)
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro postgres__hindsight_replace_view(view, query, existing) %}
    {% set statements = ['create or replace view ' ~ view ~ ' as ' ~ query] %}
    {% if existing and not existing.is_view %}
        {% do statements.insert(0, 'drop ' ~ existing.type | replace('_', ' ') ~ ' if exists ' ~ existing) %}
    {% endif %}
    {% call statement('view', fetch_result=true) %}
        {{ hindsight._begin_ddl(view, false) | join(';\n') }};
        {{ hindsight._postgres_attempt(statements) }};
        select current_setting('hindsight.refusal')
    {% endcall %}

    {% set refusal = load_result('view').table.rows[0][0] %}
    {% if not refusal %}
        {{ return(none) }}
    {% endif %}
    {% set kind = refusal.split(' ')[0] %}
    {% set said = 'Postgres said: ' ~ refusal[kind | length + 1:] %}
    {{ return({'kind': kind, 'reason': 'another session is using it' if kind == 'busy' else said}) }}
{% endmacro %}

{# A view that is replaced keeps its readers. Only those stay that a new one would have, by default privileges. #}
{% macro postgres__hindsight_grant_view(view, grants, existing) %}
    {% set block %}
        declare
            reader text;
        begin
            for reader in
                select distinct case when grantee = 0 then 'public' else cast(cast(grantee as regrole) as text) end
                from pg_class, aclexplode(relacl)
                where pg_class.oid = {{ hindsight._postgres_id(view) }}
                    and grantee != relowner
                    and grantee not in (
                        select (aclexplode(defaclacl)).grantee
                        from pg_default_acl
                        where defaclrole = relowner and defaclobjtype = 'r' and defaclnamespace in (0, relnamespace)
                    )
            loop
                execute format('revoke all on %s from %s cascade', {{ hindsight._postgres_id(view) }}, reader);
            end loop;
        end
    {% endset %}
    {% do hindsight._execute('do ' ~ hindsight._text_literal(block)) if existing %}
    {{ return(hindsight.default__hindsight_grant_view(view, grants, existing)) }}
{% endmacro %}


{# ---- Triage ---- #}

{% macro postgres__hindsight_row_as_json(alias, table) -%}
    cast(to_json({{ alias }}) as text)
{%- endmacro %}

{% macro postgres__hindsight_may(right, table) %}
    {{ return(table.database | lower == target.database | lower and hindsight.default__hindsight_may(right, table)) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{% macro postgres__hindsight_list_tables(database, schema) %}
    {% if database | lower != target.database | lower %}
        {% do hindsight._fail(
            'Postgres cannot reach the database ' ~ database ~ ' from ' ~ target.database ~ '.'
            ~ ' Use a schema of the same database.'
        ) %}
    {% endif %}
    {% set sql %}
        select
            current_database() as table_catalog,
            nspname as table_schema,
            relname as table_name,
            case relkind
                when 'v' then 'VIEW'
                when 'm' then 'MATERIALIZED VIEW'
                when 'f' then 'FOREIGN TABLE'
                else 'BASE TABLE'
            end as table_type,
            obj_description(pg_class.oid, 'pg_class') as table_comment
        from pg_class
        inner join pg_namespace on pg_namespace.oid = relnamespace
        where relkind in ('r', 'p', 'v', 'm', 'f')
            and lower(nspname) = lower(cast({{ hindsight._text_literal(schema) }} as name))
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}


{# ---- Cloning ---- #}

{# Defaults and identities stay behind, because they can draw on production's sequences. #}
{% macro postgres__hindsight_copy_table(from, to, existing) %}
    {% set copied_parts = 'including all excluding defaults excluding identity excluding generated' %}
    {% set statements = [hindsight._drop_statement(to, existing) ~ ' cascade'] if existing else [] %}
    {% do statements.append('create table ' ~ to ~ ' (like ' ~ from ~ ' ' ~ copied_parts ~ ')') %}
    {% do statements.append(hindsight._postgres_allow_publishing(to)) %}
    {% do statements.append('insert into ' ~ to ~ ' select * from ' ~ from) %}
    {{ return(statements) }}
{% endmacro %}

{% macro postgres__hindsight_changed_by_replacing(tables) %}
    {% set names = [] %}
    {% for table in tables %}
        {% do names.append(hindsight._exact_table(table) | string) %}
    {% endfor %}
    {% set sql %}
        with recursive
        replaced as (
            select cast(to_regclass(name) as oid) as id
            from unnest(array[{{ hindsight._text_literals(names) }}]) as name
        ),
        dependencies as (
            select refobjid as needed, ev_class as dependent
            from pg_depend
            inner join pg_rewrite on pg_rewrite.oid = objid and classid = cast('pg_rewrite' as regclass)
            union all
            select inhparent, inhrelid from pg_inherits
        ),
        lost as (
            select id from replaced
            union
            select dependent from lost inner join dependencies on needed = lost.id
        ),
        {# A parent loses its partition's rows, and a referring table its foreign key. #}
        changed as (
            select id from lost
            union
            select inhparent from pg_inherits where inhrelid in (select id from lost)
            union
            select conrelid from pg_constraint where confrelid in (select id from lost)
        )
        select
            current_database() as "database",
            nspname as "schema",
            relname as identifier,
            relkind in ('v', 'm') as is_view
        from changed
        inner join pg_class on pg_class.oid = changed.id
        inner join pg_namespace on pg_namespace.oid = relnamespace
        where changed.id not in (select id from replaced)
        order by 2, 3
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}


{# ---- The type guard ---- #}

{# A domain is judged as its base type. `declared_type` is what a copy of the column needs. #}
{% macro postgres__hindsight_list_columns(relations) %}
    {% set sql %}
        select
            relations.side,
            attname as name,
            (
                with recursive types (id, modifier, depth) as (
                    select atttypid, atttypmod, 0
                    union all
                    select typbasetype, typtypmod, depth + 1
                    from types inner join pg_type on pg_type.oid = id and typtype = 'd'
                )
                select format_type(id, modifier) from types order by depth desc limit 1
            ) as type,
            format_type(atttypid, atttypmod) as declared_type
        from (values
            {%- for relation in relations %}
            ({{ loop.index }}, {{ hindsight._postgres_id(relation) }}){{ ',' if not loop.last }}
            {%- endfor %}
        ) as relations (side, id)
        inner join pg_attribute on attrelid = relations.id and attnum > 0 and not attisdropped
        order by relations.side, attnum
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro postgres__hindsight_parse_scalar_type(word, sizes) %}
    {% set common_word = 'text' if word in ['bpchar', 'citext'] else word %}
    {{ return(hindsight.default__hindsight_parse_scalar_type(common_word, sizes)) }}
{% endmacro %}

{# A column's default is converted by the same rules as an inserted value. #}
{% macro postgres__hindsight_is_assignable(incoming, stored) %}
    {% if stored.family == 'text' or hindsight._are_alike(incoming, stored) %}
        {{ return(true) }}
    {% endif %}

    {% set column = 'value ' ~ stored.name ~ ' default cast(null as ' ~ incoming.name ~ ')' %}
    {% set attempt = hindsight._postgres_attempt([
        'create temporary table hindsight_probe (' ~ column ~ ')',
        'drop table pg_temp.hindsight_probe',
    ]) %}
    {{ return(not hindsight._query(attempt ~ ";\nselect current_setting('hindsight.refusal') as refusal")[0].refusal) }}
{% endmacro %}

{# The last way suits any pair. The others are for the common pairs, and are several times faster. #}
{% macro postgres__hindsight_scalar_misfit(value, incoming, stored) %}
    {% if stored.family == 'text' %}
        {# Unlike a cast, concat keeps the padding. #}
        {{ return('concat(cast(' ~ value ~ ' as ' ~ stored.name ~ ')) != cast(' ~ value ~ ' as text)') }}
    {% elif not hindsight._are_alike(incoming, stored) %}
        {{ return(hindsight._postgres_trip_function(incoming, stored) ~ '(' ~ value ~ ')') }}
    {% elif stored.family in ['exact', 'float'] %}
        {{ return(hindsight._postgres_number_misfit(value, incoming, stored)) }}
    {% endif %}
    {{ return(hindsight.default__hindsight_scalar_misfit(value, incoming, stored)) }}
{% endmacro %}

{# Postgres has no try_cast, but a function can catch the error. #}
{% macro _postgres_trip_function(incoming, stored) %}
    {% set name = 'pg_temp.hindsight_misfit_' ~ local_md5(incoming.name ~ ' ' ~ stored.name) %}
    {% set body %}
        begin
            declare
                stored {{ stored.name }} := incoming;
                back {{ 'numeric' if incoming.family in ['exact', 'float'] else incoming.name }} := stored;
            begin
                return {{ hindsight._postgres_meaning('back', incoming) }}
                    != {{ hindsight._postgres_meaning('incoming', incoming) }};
            end;
        exception when data_exception or integrity_constraint_violation then
            return true;
        end
    {% endset %}
    {% do hindsight._execute(
        'create or replace function ' ~ name ~ ' (incoming ' ~ incoming.name ~ ') returns boolean'
        ~ ' language plpgsql strict as ' ~ hindsight._text_literal(body)
    ) %}
    {{ return(name) }}
{% endmacro %}

{# What must survive the trip. Not all types have "=", so mostly it is the text. #}
{% macro _postgres_meaning(value, type) %}
    {% if type.family == 'json' %}
        {# jsonb keeps all but the spacing, the order of keys, and a key that repeats. So the colons are compared. #}
        {% set all_but_colons = hindsight._text_literal('"(\\\\.|[^"\\\\])*"|[^:"]') %}
        {{ return('regexp_replace(concat(' ~ value ~ '), ' ~ all_but_colons ~ ", '', 'g')") }}
    {% endif %}
    {{ return(value if type.family in ['exact', 'float'] else 'concat(' ~ value ~ ')') }}
{% endmacro %}

{% macro _postgres_number_misfit(value, incoming, stored) %}
    {# A float's text has all its digits, where its cast to numeric keeps 15. #}
    {% set exact = 'cast(cast(' ~ value ~ ' as text) as numeric)' %}
    {% set written = 'cast(' ~ value ~ ' as ' ~ stored.name ~ ')' %}
    {% set keeps_infinity = stored.family == 'float' or stored.scale is none %}
    {% set keeps_nan = keeps_infinity or 'digits' in stored %}
    {% set sql -%}
        case
            when cast({{ value }} as text) = 'NaN' then {{ 'false' if keeps_nan else 'true' }}
            when cast({{ value }} as text) like '%Infinity' then {{ 'false' if keeps_infinity else 'true' }}
            when {{ hindsight._postgres_is_out_of_range(exact, incoming, stored) }} then true
            {%- if incoming.family == 'float' and stored.family == 'float' %}
            else {{ written }} != {{ value }}
            {%- else %}
            else cast(cast({{ written }} as text) as numeric) != {{ exact }}
            {%- endif %}
        end
    {%- endset %}
    {{ return(sql) }}
{% endmacro %}

{% macro _postgres_is_out_of_range(number, incoming, stored) %}
    {% if stored.family == 'float' %}
        {% set range = '1e-37 and 3.4e38' if stored.bits == 24 else '1e-307 and 1.79e308' %}
        {{ return(number ~ ' != 0 and abs(' ~ number ~ ') not between ' ~ range) }}
    {% elif stored.scale is none %}
        {{ return('false') }}
    {% endif %}
    {{ return(hindsight.default__hindsight_scalar_misfit(number, incoming, stored)) }}
{% endmacro %}

{% macro postgres__hindsight_merge_conditions() %}
    {{ return([] if config.get('incremental_strategy') in ['merge', 'microbatch'] else none) }}
{% endmacro %}

{# dbt copies the column, and drops the old one with "cascade". #}
{% macro postgres__hindsight_dropped_by_retyping(table, column_names) %}
    {% set sql %}
        with recursive
        direct as (
            select classid, objid
            from pg_depend
            inner join pg_attribute on attrelid = refobjid and attnum = refobjsubid
            where refclassid = cast('pg_class' as regclass)
                and attrelid = {{ hindsight._postgres_id(table) }}
                and attname in ({{ hindsight._text_literals(column_names) }})
        ),
        views as (
            select ev_class as id
            from direct
            inner join pg_rewrite on pg_rewrite.oid = objid and classid = cast('pg_rewrite' as regclass)
            union
            select ev_class
            from views
            inner join pg_depend on refobjid = views.id
            inner join pg_rewrite on pg_rewrite.oid = objid and classid = cast('pg_rewrite' as regclass)
        )
        select 1 as place, pg_describe_object(cast('pg_class' as regclass), id, 0) as description from views
        union
        select 2, pg_describe_object(classid, objid, 0) from direct where classid != cast('pg_rewrite' as regclass)
        order by 1, 2
    {% endset %}
    {{ return(hindsight._query(sql) | map(attribute='description') | list) }}
{% endmacro %}

{#
    A prepared statement outlives a rollback. Built on the server, it keeps the rows out of dbt's log.
    "and chain" keeps a pooled connection. The lock lasts until the backup is committed.
#}
{% macro postgres__hindsight_carry_across_rollback(rows, columns, cap) %}
    {% set as_text = [] %}
    {% set as_typed = [] %}
    {% for column in columns %}
        {% set name = hindsight._quote(column.name) %}
        {% do as_text.append('cast(' ~ name ~ ' as text)') %}
        {% do as_typed.append('cast(item[' ~ loop.index ~ '] as ' ~ column.declared_type ~ ') as ' ~ name) %}
    {% endfor %}

    {% set head = 'prepare hindsight_rows as select ' ~ as_typed | join(', ') ~ ' from (select cast(unnest(cast(' %}
    {% set prepare %}
        begin execute
            {{ hindsight._text_literal(head) }}
            || quote_literal((
                select array_agg(cast(array[{{ as_text | join(', ') }}] as text))
                from (select * from {{ rows }} {{ cap }}) as batch
            ))
            || ' as text[])) as text[]) as item offset 0) as items';
        end
    {% endset %}
    {% set statements = [
        'begin',
        'set local extra_float_digits = 3',
        'do ' ~ hindsight._text_literal(prepare),
        'rollback and chain',
    ] %}
    {% do hindsight._execute((statements + hindsight._begin_ddl(this, false)) | join(';\n')) %}
    {{ return({
        'query': 'execute hindsight_rows',
        'is_capped': true,
        'afterwards': ['deallocate hindsight_rows;\ncommit'],
    }) }}
{% endmacro %}


{# ---- Monitors ---- #}

{#
    To compile a monitor's many expressions takes hundreds of times as long as to run them. The setting lasts for the
    transaction. An operation has none, nor has a profile with autocommit, so there it lasts until dbt disconnects.
#}
{% macro postgres__hindsight_prepare_for_monitor() %}
    {% do hindsight._execute("select set_config('jit', 'off', transaction_timestamp() != statement_timestamp())") %}
{% endmacro %}

{# extract() gives a numeric, which is slow to work with. #}
{% macro postgres__hindsight_epoch_seconds(expression) -%}
    date_part('epoch', {{ expression }})
{%- endmacro %}

{# A cast is quicker, but would read a timestamp with a zone in the session's zone. #}
{% macro postgres__hindsight_epoch_days(expression) -%}
    case
        when pg_typeof({{ expression }}) = 'timestamp'::regtype and isfinite({{ expression }})
            then cast({{ expression }} as date) - date '1970-01-01'
        else {{ hindsight.default__hindsight_epoch_days(expression) }}
    end
{%- endmacro %}

{% macro postgres__hindsight_is_date(expression) -%}
    pg_typeof({{ expression }}) = cast('date' as regtype)
{%- endmacro %}
