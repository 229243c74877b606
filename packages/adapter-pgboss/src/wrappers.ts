export { fromDrizzle, fromKnex, fromKysely, fromPrisma } from 'pg-boss';
