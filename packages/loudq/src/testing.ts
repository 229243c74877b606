export * from '@loudq/core/testing';
