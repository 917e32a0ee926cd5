export { ProposalTabs as default } from '@/components/ui/page-tabs';
