import type { ColumnDefinitionBuilder, CreateTableBuilder } from "kysely";

export type Table = CreateTableBuilder<string, string>;

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
export const primary = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey().notNull();
export const ofFiling = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("filings.id").onDelete("cascade");

/** A name that ends in `?` may be null. */
export function withText(table: Table, ...names: string[]): Table {
  return names.reduce(
    (built, name) => built.addColumn(name.replace("?", ""), "text", name.endsWith("?") ? undefined : required),
    table,
  );
}
