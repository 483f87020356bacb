"""skerry"""
